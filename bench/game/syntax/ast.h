// One small syntax tree for C# and GDScript, and the helpers that build it from tree-sitter's.
#pragma once

#include "bench/game/project/project.h"

// Each comment names what it uses of `name`, `type`, `a`, `b` and `c`. Lists are linked by `next`.
enum ast_kind {
    AST_UNKNOWN, // what we do not follow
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
    IS_POSTFIX = 1 << 13, // so its value is that from before
    IS_ROUTINE = 1 << 14, // a call of it runs nothing until it is started
};

struct ast {
    enum ast_kind kind;
    enum operation operation;
    unsigned flags;
    const char *name, *type;
    const char *label; // of a named argument; or a variable's former name
    double number;
    struct ast *a, *b, *c, *next;
    struct site site;
};

// The script as a class. That of a C# file has no name, and the file's classes as its members.
struct ast *ast_of(struct project *project, struct file *file);
