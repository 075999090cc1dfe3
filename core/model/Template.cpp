#include "model/Template.h"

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

std::string outlineOf(const Part& part)
{
    return part.kind == Part::Kind::Literal ? part.text : "?";
}

std::string outlineOf(const Template& parts)
{
    std::string outline;
    for (const Part& part : parts)
        outline += outlineOf(part);
    return outline;
}

std::vector<Template> splitFields(const Template& parts, bool isTarget)
{
    std::vector<Template> fields(parts.empty() ? 0 : 1);
    for (const Part& part : parts) {
        std::string_view rest = part.text;
        while (part.kind == Part::Kind::Literal) {
            const size_t at = rest.find(isTarget && fields.size() == 1 ? '?' : '&');
            if (at == std::string_view::npos)
                break;
            if (at > 0)
                fields.back().push_back({part.kind, std::string(rest.substr(0, at))});
            fields.emplace_back();
            rest.remove_prefix(at + 1);
        }
        if (part.kind != Part::Kind::Literal || !rest.empty())
            fields.back().push_back({part.kind, std::string(rest), part.raw});
    }
    return fields;
}

Template joinFields(const std::vector<Template>& fields, bool isTarget)
{
    Template parts;
    for (size_t i = 0; i < fields.size(); ++i) {
        if (i > 0)
            parts.push_back({Part::Kind::Literal, isTarget && i == 1 ? "?" : "&"});
        parts.insert(parts.end(), fields[i].begin(), fields[i].end());
    }
    return parts;
}

} // namespace basquin
