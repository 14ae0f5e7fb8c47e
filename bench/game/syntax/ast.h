// One small syntax tree for C# and GDScript, and the helpers that build it from tree-sitter's.
#pragma once

#include "bench/game/project/project.h"

// Each comment names what it uses of `name`, `type`, `a`, `b` and `c`. Lists are linked by `next`.
enum ast_kind {
    AST_UNKNOWN, // what we do not follow, with its parts in the lists a and b
    AST_NUMBER,
    AST_TEXT, // name
    AST_NULL,
    AST_NAME,      // name; also `self` and `super`
    AST_MEMBER,    // a.name
    AST_INDEX,     // a[b]
    AST_CALL,      // a<type>(list b)
    AST_NEW,       // new type(list a) { list b }
    AST_OPERATION, // on a, b and c
    AST_CAST,      // a as type
    AST_IS,        // a is type
    AST_IN,        // a in b
    AST_LIST,      // list a
    AST_ARRAY,     // new type[a]
    AST_TABLE,     // list a of keys and values in turn
    AST_FUNCTION,  // type name(list a) b
    AST_ASSIGN,    // a = b, with any operation
    AST_WAIT,      // await a, or yield return a
    AST_VARIABLE,  // type name = a, with the getter b and the setter c
    AST_STATEMENT, // a, with its semicolon
    AST_BLOCK,     // list a
    AST_IF,        // if a then b else c
    AST_LOOP,      // while a do b, and then c
    AST_EACH,      // for name in a do b
    AST_SWITCH,    // a, which a break leaves
    AST_RETURN,    // a
    AST_BREAK,
    AST_CONTINUE,
    AST_CLASS, // name extends type, with the members a
};

enum ast_flag {
    IS_INTEGER = 1 << 0,
    IS_TRUTH = 1 << 1,
    IS_STATIC = 1 << 2,
    IS_SAVED = 1 << 3, // a scene may give it another value
    IS_ON_READY = 1 << 4,
    IS_INFERRED = 1 << 5, // it keeps the type of its first value
    IS_REFERENCE = 1 << 6,
    IS_OUT = 1 << 7,
    IS_SIGNAL = 1 << 8,
    IS_ENUM = 1 << 9,
    IS_STRUCT = 1 << 10,
    IS_BROKEN = 1 << 11, // of a script: `c` is its first syntax error
    IS_PARENTHESISED = 1 << 12,
    IS_POSTFIX = 1 << 13,   // so its value is that from before
    IS_ROUTINE = 1 << 14,   // a call of it runs nothing until it is started
    IS_EXTENSION = 1 << 15, // so its first parameter is the receiver
    IS_IDLE = 1 << 16,      // a statement or a field that has no bearing on the jump
    IS_LEAP = 1 << 17,      // a goto or a throw
    IS_WAITER = 1 << 18,    // a function that has a wait
    IS_VIRTUAL = 1 << 19,   // a method of C# that is virtual, abstract or an override
    IS_PATTERN = 1 << 20,   // an `is` of C#, which may be of a type or of a constant
    IS_REST = 1 << 21, // a parameter that gathers the last arguments; `label` is the type of each
};

struct ast {
    enum ast_kind kind;
    enum operation operation;
    unsigned flags;
    const char *name, *type;
    const char *label; // of a named argument; a variable's former names; or a class's interfaces
    double number;
    struct ast *a, *b, *c, *next;
    struct ast *namesake; // the next member of its class that has its name
    unsigned passes;      // of a loop, in all frames so far
    struct site site;
};

// The script as a class. That of a C# file has no name, and the file's classes as its members.
struct ast *ast_of(struct project *project, struct file *file);
