#pragma once

#include <string>
#include <vector>

namespace basquin {

struct Part {
    enum class Kind { Literal, Rule, Capture, Environment, Nonce };

    Kind kind = Kind::Literal;
    std::string text; // the literal itself, or a name
    bool raw = false; // inserted without encoding

    bool operator==(const Part&) const = default;
};

using Template = std::vector<Part>;

inline Template literal(std::string text)
{
    return {{Part::Kind::Literal, std::move(text)}};
}

// As a grammar would spell it.
std::string sourceOf(const Part& part);
std::string sourceOf(const Template& parts);

// Its text, with one character for each part that is filled in later.
std::string outlineOf(const Part& part);
std::string outlineOf(const Template& parts);

// The fields of a query or a form body; a query's first piece is its path.
std::vector<Template> splitFields(const Template& parts, bool isTarget);
Template joinFields(const std::vector<Template>& fields, bool isTarget);

} // namespace basquin
