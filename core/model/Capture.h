#pragma once

#include "common/Regex.h"

#include <vector>

namespace basquin {

// A CSS selector for one element: tag#id.class[name=value], each part optional.
struct Selector {
    struct Test {
        std::string attribute;
        std::optional<std::string> value;
        bool word = false; // the value is one of the attribute's words
    };
    std::string tag;
    std::vector<Test> tests;
};

// Takes a value from a response, for later steps to send back.
struct Capture {
    enum class Kind { Input, InputPair, Header, Cookie, Json, Regex, Attribute, Form, Location };

    std::string name;
    std::string source; // "input:_token"
    Kind kind = Kind::Input;
    std::string argument; // a field, header, cookie or attribute name, or a JSON pointer
    Selector selector;
    Regex pattern;
    Regex valuePattern;
};

} // namespace basquin
