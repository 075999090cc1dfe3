#pragma once

#include <string>

namespace basquin {

// A stretch of one line.
struct Span {
    int line = 1; // from 1
    int column = 1; // from 1, in characters
    int length = 0;
};

struct Diagnostic {
    enum class Severity { Error, Warning };

    Severity severity = Severity::Error;
    Span span;
    std::string message; // the cause, a semicolon, the remedy
};

// What the parser took a stretch for, so that an editor colours exactly that.
struct Token {
    enum class Kind { Comment, Directive, Rule, Capture, Method, Generator, File, Structure, Environment };

    Kind kind = Kind::Comment;
    Span span;
};

} // namespace basquin
