/* The words of the rule language. It also decides which line ends finish a statement. */
%option reentrant bison-bridge bison-locations prefix="grammar_" extra-type="struct parse *"
/* Trailing context would bring in a buffer of states that does not grow; noreject refuses it. */
%option noreject noyywrap nounput noinput nodefault never-interactive 8bit batch

%{
#include "grammar.h"

#include <math.h>
#include <string.h>

#define YYSTYPE GRAMMAR_STYPE
#define YYLTYPE GRAMMAR_LTYPE
#define YY_DECL static int next_token(YYSTYPE *yylval_param, YYLTYPE *yylloc_param, yyscan_t yyscanner)
#define YY_USER_ACTION                                                                             \
    *yylloc = (struct span){yyextra->offset, yyextra->offset + (uint32_t)yyleng};                  \
    yyextra->offset = yylloc->end;
#define REFUSE(...) return syntax_fail(yyextra, *yylloc, __VA_ARGS__), TOKEN_GRAMMAR_error
#define NUMBER(value)                                                                              \
    if (!isfinite(yylval->number = (value)))                                                       \
        REFUSE("%.40s is too large for a number", yytext);                                         \
    return TOKEN_NUMBER
#define ASSIGN(its_operation) return yylval->operation = (its_operation), TOKEN_ASSIGN

static bool else_follows(const struct parse *parse) {
    const char *rest = parse->rule->text + parse->offset;
    return strncmp(rest, "else", 4) == 0 && (!rest[4] || strchr(" \t\r\n{/#", rest[4]));
}
%}

/* With the no-break space that web pages paste, and the zero-width one that starts many a file. */
BLANK    [ \t\f\v\x1A]|\xC2\xA0|\xEF\xBB\xBF
COMMENT  ("//"|"#")[^\r\n]*
GAP      ({BLANK}|[\r\n;]|{COMMENT}[\r\n])*
WORD     [A-Za-z_][A-Za-z0-9_]*
DECIMAL  ([0-9]+"."?[0-9]*|"."[0-9]+)([eE][-+]?[0-9]+)?

%%

({BLANK})+|{COMMENT}  ;
[\r\n]({BLANK}|[\r\n]|{COMMENT}[\r\n])* {
    if (!yyextra->open_parentheses && !yyextra->after_operator && !else_follows(yyextra))
        return TOKEN_LINE_END;
}
";"{GAP}  if (!else_follows(yyextra)) return ';';
"}"{GAP}  yylloc->end = yylloc->start + 1; yyextra->after_brace = !else_follows(yyextra); return '}';

"if"      return TOKEN_IF;
"else"    return TOKEN_ELSE;
"repeat"  return TOKEN_REPEAT;
"const"   return TOKEN_CONST;
"launch"  return TOKEN_LAUNCH;
"true"    NUMBER(1);
"false"   NUMBER(0);
"&&"|"and"  return TOKEN_AND;
"||"|"or"   return TOKEN_OR;
"<="      return TOKEN_LESS_OR_EQUAL;
">="      return TOKEN_GREATER_OR_EQUAL;
"=="      return TOKEN_EQUAL;
"!="      return TOKEN_UNEQUAL;
"+="      ASSIGN(OP_ADD);
"-="      ASSIGN(OP_SUBTRACT);
"*="      ASSIGN(OP_MULTIPLY);
"/="      ASSIGN(OP_DIVIDE);
"("       yyextra->open_parentheses++; return '(';
")"       yyextra->open_parentheses -= yyextra->open_parentheses > 0; return ')';
[-+*/%<>!?:=,{]  return yytext[0];

{DECIMAL}|0[xX][0-9A-Fa-f]+  NUMBER(strtod(yytext, NULL));
{DECIMAL}[fF]                NUMBER((double)strtof(yytext, NULL));
{WORD}("."{WORD})*           return TOKEN_NAME;
\"[^"\r\n]*\"                return TOKEN_TEXT;

{DECIMAL}[A-Za-z_.][A-Za-z0-9_.]*  REFUSE("'%.40s' is not a number; write one like 1.5, 2e-3 or 0.42f, and * to multiply", yytext);
("++"|"--")({BLANK})*[;\r\n}]  REFUSE("there is no %.2s; write %c= 1", yytext, yytext[0]);
"**"|"^"  REFUSE("there is no %s; write pow(x, y)", yytext);
"/*"      REFUSE("a comment starts with // or #, and ends with its line");
":="      REFUSE("there is no :=; write =");
"&"|"|"   REFUSE("there is no %s; did you mean %s%s?", yytext, yytext, yytext);
\xE2\x88\x92|\xE2\x80[\x93\x94]  REFUSE("'%s' is a typographic dash; write -", yytext);
[\xC0-\xFF][\x80-\xBF]*|.  REFUSE("'%s' has no meaning in a rule", yytext);

<<EOF>>   *yylloc = (struct span){yyextra->offset, yyextra->offset}; return TOKEN_YYEOF;

%%

// A closing brace ends its statement, as in C.
int grammar_lex(YYSTYPE *value, YYLTYPE *span, yyscan_t scanner) {
    struct parse *parse = yyget_extra(scanner);
    if (parse->after_brace) {
        parse->after_brace = false;
        return ';';
    }
    int token = next_token(value, span, scanner);
    parse->after_operator = token > 0 && token < 128 ? strchr("+-*/%<>!?:=,", token) != NULL
                                                     : token >= TOKEN_ASSIGN && token <= TOKEN_UNEQUAL;
    return token;
}

bool syntax_parse(struct parse *parse) {
    yyscan_t scanner;
    if (yylex_init_extra(parse, &scanner) != 0)
        memory_exhausted();
    yy_scan_string(parse->rule->text, scanner);
    grammar_parse(scanner, parse);
    yylex_destroy(scanner);
    return !parse->failed;
}
