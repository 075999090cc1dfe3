#pragma once

#include "grammar/ParseContext.h"

namespace basquin {

// A grammar as it was written, before its names are checked and its shared headers are spread.
struct Outline {
    using References = std::vector<ParseContext::Reference>;

    struct Request {
        Step step;
        Span span;
        References references;
    };
    struct Block {
        std::string name; // empty for a route on its own
        Span span;
        std::vector<Request> requests;
    };

    std::vector<Block> blocks;
    std::optional<Block> login;
    std::vector<Condition> loggedOut;
    std::vector<HeaderTemplate> sharedHeaders;
    References sharedReferences;
    std::map<std::string, References> ruleReferences;
};

// Reports undefined rules and captures, and rules that use themselves.
void checkReferences(ParseContext& context, const Outline& outline, const Grammar& grammar);

} // namespace basquin
