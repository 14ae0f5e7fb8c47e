/* The rule language, as docs/rules.md describes it. */
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.location.type {struct span}
%define parse.error custom
%define parse.lac full
%locations
%param {void *scanner}
%parse-param {struct parse *parse}
%expect 0

%code requires {
#include "bench/base/memory.h"
#include "bench/core/rule/syntax.h"
}

%code provides {
int grammar_lex(GRAMMAR_STYPE *value, GRAMMAR_LTYPE *span, void *scanner);
}

%code {
#include <math.h>
#include <string.h>

#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
    ((whole) = (struct span){(count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,          \
                             YYRHSLOC(parts, count).end})
#define CHECKED(action) do { action; if (parse->failed) YYABORT; } while (0)
#define NODE(result, span, ...) CHECKED(result = syntax_node(parse, span, __VA_ARGS__))
#define APPLY(result, span, ...) NODE(result, span, NODE_OPERATION, __VA_ARGS__)
#define ADD_TO(part, node) syntax_add_to(parse, part, node)

// Bison calls it only when its stack is full.
static void grammar_error(struct span *at, void *scanner, struct parse *parse, const char *message) {
    (void)scanner, (void)message;
    syntax_fail(parse, *at, "this is over the limit of %d levels of nesting", MAX_NESTING);
}
}

%union {
    double number;
    enum operation operation;
    uint32_t node;
    struct chain chain;
}

%token YYEOF 0 "the end of the rule"
%token LINE_END "the end of the line" NAME "a name" TEXT "a text"
%token <number> NUMBER "a number"
%token IF "if" ELSE "else" REPEAT "repeat" CONST "const" LAUNCH "launch"
/* The lexer counts on these seven being in a row. */
%token <operation> ASSIGN "+="
%token AND "&&" OR "||" LESS_OR_EQUAL "<=" GREATER_OR_EQUAL ">=" EQUAL "==" UNEQUAL "!="
%type <node> statement plain_statement block name expression
%type <chain> statements arguments
%type <number> fraction

%precedence THEN
%precedence "else"
%right '?' ':'
%left "||"
%left "&&"
%left "==" "!="
%left '<' '>' "<=" ">="
%left '+' '-'
%left '*' '/' '%'
%precedence UNARY

%%

rule: item | rule end item
end: ';' | LINE_END
line_break: %empty | LINE_END

item
  : %empty
  | plain_statement            { ADD_TO(PART_FRAME, $1); }
    | NAME '('                   { CHECKED(syntax_check_tick(parse, @1, true)); }
      expression ')'             { ADD_TO(PART_TICK_RATE, $4); parse->in_tick = true; }
      line_break '{' rule '}'    { parse->rule->tick_span = @$; parse->in_tick = false; }
  | "launch" line_break block  { parse->rule->nodes.items[$3].span = @$; ADD_TO(PART_LAUNCH, $3); }
  | "const" constants
  | NAME NAME                  { CHECKED(syntax_header(parse, @1, @2, (double)NAN)); }
  | NAME TEXT                  { CHECKED(syntax_header(parse, @1, @2, (double)NAN)); }
  | NAME fraction              { CHECKED(syntax_header(parse, @1, @2, $2)); }

fraction
  : NUMBER
  | NUMBER '/' NUMBER  { $$ = $1 / $3; }
  | '-' fraction       { $$ = -$2; }

constants: constant | constants ',' constant
constant: name '=' expression  { uint32_t node; NODE(node, @$, NODE_ASSIGN, OP_COPY, $1, $3, 0); ADD_TO(PART_CONSTANTS, node); }

statement
    : plain_statement
    | NAME '('  { $$ = syntax_check_tick(parse, @1, false); YYABORT; }

plain_statement
    : name '=' expression                                       { NODE($$, @$, NODE_ASSIGN, OP_COPY, $1, $3, 0); }
  | name ASSIGN expression                                    { NODE($$, @$, NODE_ASSIGN, $2, $1, $3, 0); }
  | "if" '(' expression ')' line_break statement %prec THEN   { NODE($$, @$, NODE_IF, OP_COPY, $3, $6, 0); }
  | "if" '(' expression ')' line_break statement
    "else" line_break statement                               { NODE($$, @$, NODE_IF, OP_COPY, $3, $6, $9); }
  | "repeat" '(' expression ')' line_break statement          { NODE($$, @$, NODE_REPEAT, OP_COPY, $3, $6, 0); }
  | block

block: '{' statements '}'  { NODE($$, @$, NODE_BLOCK, OP_COPY, $2.first, 0, 0); }

statements
  : %empty                    { $$ = (struct chain){0}; }
  | statement                 { $$ = (struct chain){$1, $1}; }
  | statements end
  | statements end statement  { $$ = syntax_link(parse, $1, $3); }

name: NAME  { CHECKED($$ = syntax_name(parse, @1)); }

expression
  : NUMBER                                    { $$ = syntax_number(parse, @1, $1); }
  | name
  | NAME '(' ')'                              { CHECKED($$ = syntax_call(parse, @$, @1, (struct chain){0})); }
  | NAME '(' arguments ')'                    { CHECKED($$ = syntax_call(parse, @$, @1, $3)); }
  | '(' expression ')'                        { CHECKED($$ = syntax_parenthesise(parse, @$, $2)); }
  | '+' expression %prec UNARY                { APPLY($$, @$, OP_COPY, $2, 0, 0); }
  | '-' expression %prec UNARY                { APPLY($$, @$, OP_NEGATE, $2, 0, 0); }
  | '!' expression %prec UNARY                { APPLY($$, @$, OP_NOT, $2, 0, 0); }
  | expression '*' expression                 { APPLY($$, @$, OP_MULTIPLY, $1, $3, 0); }
  | expression '/' expression                 { APPLY($$, @$, OP_DIVIDE, $1, $3, 0); }
  | expression '%' expression                 { APPLY($$, @$, OP_REMAINDER, $1, $3, 0); }
  | expression '+' expression                 { APPLY($$, @$, OP_ADD, $1, $3, 0); }
  | expression '-' expression                 { APPLY($$, @$, OP_SUBTRACT, $1, $3, 0); }
  | expression '<' expression                 { APPLY($$, @$, OP_LESS, $1, $3, 0); }
  | expression '>' expression                 { APPLY($$, @$, OP_GREATER, $1, $3, 0); }
  | expression "<=" expression                { APPLY($$, @$, OP_LESS_OR_EQUAL, $1, $3, 0); }
  | expression ">=" expression                { APPLY($$, @$, OP_GREATER_OR_EQUAL, $1, $3, 0); }
  | expression "==" expression                { APPLY($$, @$, OP_EQUAL, $1, $3, 0); }
  | expression "!=" expression                { APPLY($$, @$, OP_UNEQUAL, $1, $3, 0); }
  | expression "&&" expression                { APPLY($$, @$, OP_AND, $1, $3, 0); }
  | expression "||" expression                { APPLY($$, @$, OP_OR, $1, $3, 0); }
  | expression '?' expression ':' expression  { APPLY($$, @$, OP_SELECT, $1, $3, $5); }

arguments
  : expression                { $$ = (struct chain){$1, $1}; }
  | arguments ',' expression  { $$ = syntax_link(parse, $1, $3); }

%%

// Of all that could come next, the one that a writer most likely left out.
static const char *likeliest_token(const yypcontext_t *context) {
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    static const struct {
        const char *token, *words;
    } choices[] = {{"'}'", "a statement or '}'"}, {"if", "a statement, such as y += v*dt"},
                   {"'='", "'=', '+=', '-=', '*=' or '/='"}, {"a number", "a number or a name"},
                   {"')'", "')'"}, {"':'", "':'"}, {"';'", "';' or the end of the line"},
                   {"'('", "'('"}, {"'{'", "'{'"}};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++)
        for (int i = 0; i < count; i++)
            if (strcmp(yysymbol_name(expected[i]), choices[choice].token) == 0)
                return choices[choice].words;
    return "a name";
}

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, struct parse *parse) {
    (void)scanner;
    struct span at = *yypcontext_location(context);
    yysymbol_kind_t found = yypcontext_token(context);
    if (found == YYSYMBOL_YYEOF || found == YYSYMBOL_LINE_END)
        return syntax_fail(parse, at, "expected %s before %s", likeliest_token(context), yysymbol_name(found));
    const char *text = parse->rule->text + at.start;
    at.end = *text == ';' ? at.start + 1 : at.end;
    return syntax_fail(parse, at, "expected %s, not '%.*s'%s", likeliest_token(context), SPAN_TEXT(parse->rule, at),
                       *text == '=' && parse->open_parentheses ? "; did you mean ==?"
                       : found == YYSYMBOL_CONST || found == YYSYMBOL_LAUNCH ? ", which cannot be inside a block or a statement" : "");
}
