#include "grammar/Template.h"

#include "common/Text.h"

namespace basquin {

std::string sourceOf(const Part& part)
{
    const std::string name = (part.raw ? "raw:" : "") + std::string(part.kind == Part::Kind::Environment ? "env:" : "");
    switch (part.kind) {
    case Part::Kind::Literal: {
        std::string text = part.text;
        replaceAll(text, "${", "$${");
        return text;
    }
    case Part::Kind::Capture:
        return "${{" + name + part.text + "}}";
    case Part::Kind::Nonce:
        return "${{@nonce}}";
    default:
        return "${" + name + part.text + "}";
    }
}

std::string sourceOf(const Template& parts)
{
    std::string text;
    for (const Part& part : parts)
        text += sourceOf(part);
    return text;
}

} // namespace basquin
