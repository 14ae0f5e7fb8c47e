#include "bench/advice/rewrite/dialect.h"

#include "bench/advice/rewrite/print.h"

#include <ctype.h>
#include <string.h>

#define C_LIKE                                                                                     \
    .comment = "//", .indent = "    ", .statement_end = ";", .opening = " {", .closing = "}",      \
    .if_form = "if ($1)", .else_if = "else if ($1)", .while_form = "while ($1)",                   \
    .has_truth_values = true
#define SPACED_PRODUCTS [OP_MULTIPLY] = {.form = "$1 * $2"}, [OP_DIVIDE] = {.form = "$1 / $2"}

// clang-format off
const struct dialect dialects[DIALECT_COUNT] = {
    [DIALECT_RULE] = {
        .comment = "#", .indent = "    ", .statement_end = "", .opening = " {", .closing = "}",
        .if_form = "if ($1)", .else_if = "else if ($1)", .repeat_form = "repeat ($1)",
    },
    [DIALECT_C] = {
        C_LIKE, .has_integers = true,
        .repeat_form = "for (int $2 = (int)($1); $2 > 0; $2--)",
        .operations = {
            SPACED_PRODUCTS,
            [OP_REMAINDER] = {.form = "fmod($1, $2)"},
            [OP_ABS] = {.form = "fabs($1)"},
            [OP_MIN] = {.form = "fmin($1, $2)"},
            [OP_MAX] = {.form = "fmax($1, $2)"},
            [OP_CLAMP] = {.form = "fmin(fmax($1, $2), $3)"},
            [OP_LERP] = {NULL, "static double lerp(double from, double to, double share) {\n"
                               "    return from + (to - from) * share;\n}"},
            [OP_MOVE_TOWARD] = {NULL, "static double move_toward(double from, double to, double most) {\n"
                                      "    return fabs(to - from) <= most ? to : from + (to > from ? most : -most);\n}"},
            [OP_SIGN] = {NULL, "static double sign(double x) {\n    return (x > 0) - (x < 0);\n}"},
            [OP_F32] = {NULL, "static double f32(double x) {\n    return (float)x;\n}"},
        },
        .usage = "Call jump_launch as the jump starts, and then jump_step on every frame.",
        .preamble = "#include <math.h>\n#include <stdbool.h>\n",
        .reserved = " auto bool break case char continue default do double enum extern float for goto inline int "
                    "jump long register restrict return short signed sizeof static struct switch typedef union "
                    "unsigned void volatile while fabs fmin fmax fmod INFINITY NAN NULL EOF jump_launch jump_step "
                    "jump_tick alignas alignof asm constexpr nullptr static_assert thread_local typeof typeof_unqual "
                    // Macros of the usual compilers, and of <math.h>.
                    "linux unix i386 sun sparc mips vector pixel errno math_errhandling MAXFLOAT DOMAIN SING "
                    "OVERFLOW UNDERFLOW TLOSS PLOSS X_TLOSS WIN32 WIN64 WINNT ",
        .constant = "#define $1 $2", .derived_constant = "#define $1 ($2)",
        .state_opening = "struct jump {", .state_closing = "};",
        .field = "double $1;", .flag_field = "bool $1;", .local = "double ", .flag_local = "bool ",
        .member = "jump->",
        .launch = "void jump_launch(struct jump *jump, double dt)",
        .step = "void jump_step(struct jump *jump, double dt, bool held)",
        .tick = "static void jump_tick(struct jump *jump, double dt, bool held)",
        .call_tick = "jump_tick(jump, $1, held)", .unused = "(void)$1",
        .float_calls = " fabs fmin fmax fmod floor ceil trunc round rint sqrt pow exp ", .float_call_form = "$1f",
    },
    [DIALECT_CSHARP] = {
        C_LIKE, .has_integers = true,
        .repeat_form = "for (int $2 = (int)($1); $2 > 0; $2--)",
        .operations = {
            SPACED_PRODUCTS,
            [OP_ABS] = {.form = "Math.Abs($1)"},
            [OP_MIN] = {.form = "Math.Min($1, $2)"},
            [OP_MAX] = {.form = "Math.Max($1, $2)"},
            [OP_CLAMP] = {.form = "Math.Min(Math.Max($1, $2), $3)"},
            [OP_LERP] = {"Lerp($1, $2, $3)", "static double Lerp(double from, double to, double share) {\n"
                                             "    return from + (to - from) * share;\n}"},
            [OP_MOVE_TOWARD] = {"MoveToward($1, $2, $3)",
                                "static double MoveToward(double from, double to, double most) {\n"
                                "    return Math.Abs(to - from) <= most ? to : from + Math.Sign(to - from) * most;\n}"},
            [OP_SIGN] = {"Sign($1)", "static double Sign(double x) {\n    return Math.Sign(x);\n}"},
            [OP_FLOOR] = {.form = "Math.Floor($1)"},
            [OP_CEIL] = {.form = "Math.Ceiling($1)"},
            [OP_TRUNC] = {.form = "Math.Truncate($1)"},
            [OP_ROUND] = {.form = "Math.Round($1, MidpointRounding.AwayFromZero)"},
            // Without the mode, Mono rounds a constant half away from zero.
            [OP_RINT] = {.form = "Math.Round($1, MidpointRounding.ToEven)"},
            [OP_SQRT] = {.form = "Math.Sqrt($1)"},
            [OP_POW] = {.form = "Math.Pow($1, $2)"},
            [OP_EXP] = {.form = "Math.Exp($1)"},
            [OP_F32] = {"ToFloat($1)", "static double ToFloat(double x) {\n    return (float)x;\n}"},
        },
        .usage = "Call Launch as the jump starts, and then Step on every frame.",
        .preamble = "using System;\n",
        .reserved = " abstract as base bool break byte case catch char checked class continue decimal default delegate "
                    "do double enum event explicit extern finally fixed float for foreach goto implicit in int "
                    "interface internal is lock long namespace new null object operator out override params private "
                    "protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct "
                    "switch this throw try typeof uint ulong unchecked unsafe ushort using virtual void volatile "
                    "while Jump Launch Step Tick Math MidpointRounding Lerp MoveToward Sign ToFloat ",
        .constants_are_members = true,
        .constant = "const double $1 = $2;", .derived_constant = "static readonly double $1 = $2;",
        .state_opening = "public class Jump {", .ending = "}",
        .field = "public double $1;", .flag_field = "bool $1;", .local = "double ", .flag_local = "bool ",
        .member = "",
        .launch = "public void Launch(double dt)",
        .step = "public void Step(double dt, bool held)",
        .tick = "void Tick(double dt, bool held)", .call_tick = "Tick($1, held)",
        .float_calls = " Math.Floor Math.Ceiling Math.Truncate Math.Round Math.Sqrt Math.Pow Math.Exp ",
        .float_call_form = "(float)$1",
    },
    [DIALECT_GDSCRIPT] = {
        .comment = "#", .indent = "\t", .statement_end = "", .opening = ":", .empty_block = "pass",
        .if_form = "if $1", .else_if = "elif $1", .repeat_form = "for _$2 in int($1)", .while_form = "while $1",
        .has_truth_values = true, .has_integers = true,
        .operations = {
            SPACED_PRODUCTS,
            [OP_NOT] = {.form = "not $1"},
            [OP_AND] = {.form = "$1 and $2"},
            [OP_OR] = {.form = "$1 or $2"},
            [OP_SELECT] = {.form = "$2 if $1 else $3"},
            [OP_REMAINDER] = {.form = "fmod($1, $2)"},
            [OP_TRUNC] = {.form = "float(int($1))"},
            [OP_RINT] = {NULL, "static func rint(x: float) -> float:\n"
                               "\treturn 2.0 * round(x / 2.0) if abs(fmod(x, 1.0)) == 0.5 else round(x)"},
            [OP_F32] = {NULL, "static func f32(x: float) -> float:\n\treturn Color(x, 0, 0).r"},
        },
        .usage = "Call launch as the jump starts, and then step on every frame.",
        .reserved = " as assert await bool break breakpoint class class_name continue elif enum extends float for func in "
                    "int is match not null pass preload return script self signal static step super tick var void "
                    "when while yield abs min max clamp fmod INF NAN PI TAU namespace trait "
                    // The members of a node that the code may be pasted into, and the names of types and singletons.
                    "name owner position rotation scale skew transform velocity visible basis "
                    "OS IP RID AABB JSON UPNP OK FAILED Array Basis Callable Color Dictionary Engine Input Node "
                    "Object Plane Projection Quaternion Signal String Time Timer Tween Variant ",
        .constant = "const $1 := $2", .derived_constant = "const $1 := $2",
        .field = "var $1 := 0.0", .flag_field = "var $1 := false", .local = "var ", .flag_local = "var ",
        .member = "",
        .launch = "func launch(dt: float) -> void",
        .step = "func step(dt: float, held: bool) -> void",
        .tick = "func tick(dt: float, held: bool) -> void", .call_tick = "tick($1, held)",
    },
    [DIALECT_JAVASCRIPT] = {
        C_LIKE,
        .repeat_form = "for (let $2 = Math.floor($1); $2 > 0; $2--)",
        .operations = {
            SPACED_PRODUCTS,
            [OP_EQUAL] = {.form = "$1 === $2"},
            [OP_UNEQUAL] = {.form = "$1 !== $2"},
            [OP_ABS] = {.form = "Math.abs($1)"},
            [OP_MIN] = {.form = "Math.min($1, $2)"},
            [OP_MAX] = {.form = "Math.max($1, $2)"},
            [OP_CLAMP] = {.form = "Math.min(Math.max($1, $2), $3)"},
            [OP_LERP] = {NULL, "function lerp(from, to, share) {\n    return from + (to - from) * share;\n}"},
            [OP_MOVE_TOWARD] = {"moveToward($1, $2, $3)",
                                "function moveToward(from, to, most) {\n"
                                "    return Math.abs(to - from) <= most ? to : from + Math.sign(to - from) * most;\n}"},
            [OP_SIGN] = {.form = "Math.sign($1)"},
            [OP_FLOOR] = {.form = "Math.floor($1)"},
            [OP_CEIL] = {.form = "Math.ceil($1)"},
            [OP_TRUNC] = {.form = "Math.trunc($1)"},
            [OP_ROUND] = {NULL, "function round(x) {\n    return Math.sign(x) * Math.round(Math.abs(x));\n}"},
            [OP_RINT] = {NULL, "function rint(x) {\n"
                               "    return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);\n}"},
            [OP_SQRT] = {.form = "Math.sqrt($1)"},
            [OP_POW] = {.form = "Math.pow($1, $2)"},
            [OP_EXP] = {.form = "Math.exp($1)"},
            [OP_F32] = {.form = "Math.fround($1)"},
        },
        .usage = "Call launch as the jump starts, and then step on every frame.",
        .reserved = " arguments await break case catch class constructor continue debugger default delete do enum eval "
                    "export extends finally for function implements import in instanceof interface let new null "
                    "package private protected public return static step super switch this throw tick try typeof var "
                    "void while with yield Jump Math moveToward undefined NaN Infinity JSON URL CSS GPU ",
        .constant = "const $1 = $2;", .derived_constant = "const $1 = $2;",
        .state_opening = "class Jump {", .ending = "}",
        .field = "$1 = 0;", .flag_field = "$1 = false;", .local = "let ", .flag_local = "const ",
        .member = "this.",
        .launch = "launch(dt)", .step = "step(dt, held)",
        .tick = "tick(dt, held)", .call_tick = "this.tick($1, held)",
    },
};
// clang-format on

// Of a comment, a number or a name with its dots; or else 1.
static size_t token_length(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\n");
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.' ||
           (length > 0 && isdigit((unsigned char)*at) && at[length - 1] == 'e' &&
            strchr("+-", at[length])))
        length++;
    return length > 0 ? length : 1;
}

char *dialect_in_floats(const struct dialect *dialect, char *code) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (const char *at = code; *at; at += token_length(at)) {
        char *token = text_create("%.*s", (int)token_length(at), at);
        if (isdigit((unsigned char)*token) && strpbrk(token, ".e"))
            fprintf(out, "%sf", token);
        else if (text_is_listed(dialect->float_calls, token, strlen(token)))
            print_form(out, dialect->float_call_form, token, NULL);
        else
            fputs(strcmp(token, "double") == 0 ? "float" : token, out);
        free(token);
    }
    fclose(out);
    free(code);
    return text;
}
