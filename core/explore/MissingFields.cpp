#include "explore/MissingFields.h"

#include "grammar/Destructive.h"

#include <algorithm>
#include <utility>

namespace basquin {
namespace {

constexpr size_t mostFields = 64;
// No rule of a grammar can begin so.
constexpr std::string_view standInPrefix = "!missing_step";

struct Stretch {
    size_t from = 0;
    size_t to = 0;
};

// A captured value names what an earlier step made or found, and nothing is known of a raw one.
bool mayChooseARow(const Template& field)
{
    return holdsKey(outlineOf(field))
        || std::ranges::any_of(field, [](const Part& part) { return part.kind == Part::Kind::Capture || part.raw; });
}

void appendStretch(const Template& parts, Stretch stretch, Template& result)
{
    size_t start = 0;
    for (const Part& part : parts) {
        const size_t end = start + outlineOf(part).size();
        const size_t from = std::max(start, stretch.from);
        if (const size_t to = std::min(end, stretch.to); from < to)
            result.push_back(
                part.kind == Part::Kind::Literal ? Part{part.kind, part.text.substr(from - start, to - from)} : part);
        start = end;
    }
}

std::vector<Stretch> valuesOfObject(std::string_view json)
{
    std::vector<Stretch> values;
    int depth = 0;
    bool inString = false;
    size_t from = 0;
    for (size_t at = 0; at < json.size() && values.size() < mostFields; ++at) {
        const char c = json[at];
        if (inString || c == '"') {
            inString ^= c == '"';
            at += c == '\\' ? 1 : 0;
            continue;
        }
        if (depth == 1 && c == ':')
            from = at + 1;
        else if (depth == 1 && from > 0 && (c == ',' || c == '}'))
            values.push_back({std::exchange(from, 0), at});
        depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    }
    return values;
}

std::vector<Template> objectsWithEachValueReplaced(const Template& body, const Part& replacement)
{
    const std::string outline = outlineOf(body);
    std::vector<Template> bodies;
    for (const Stretch value : valuesOfObject(outline)) {
        Template dropped;
        appendStretch(body, value, dropped);
        if (endsInKey(outline.substr(0, value.from)) || mayChooseARow(dropped))
            continue;
        Template& changed = bodies.emplace_back();
        appendStretch(body, {0, value.from}, changed);
        changed.push_back(replacement);
        appendStretch(body, {value.to, outline.size()}, changed);
    }
    return bodies;
}

std::vector<Template> formsWithoutEachField(const Template& body, const Part& mark)
{
    const std::vector<Template> fields = splitFields(body, false);
    std::vector<Template> bodies;
    for (size_t i = 0; i < std::min(fields.size(), mostFields); ++i) {
        if (mayChooseARow(fields[i]))
            continue;
        std::vector<Template> rest = fields;
        rest.erase(rest.begin() + static_cast<ptrdiff_t>(i));
        bodies.emplace_back(joinFields(rest, false)).push_back(mark);
    }
    return bodies;
}

} // namespace

bool standsForMissingField(std::string_view rule)
{
    return rule.starts_with(standInPrefix);
}

std::vector<Recipe> withEachFieldMissing(const Recipe& recipe, size_t stepIndex)
{
    Step step = *recipe.steps.at(stepIndex);
    const Part standIn{Part::Kind::Rule, std::string(standInPrefix) + std::to_string(stepIndex + 1), true};
    const bool isJson = step.bodyKind == Step::Body::Json;
    if (!isJson && (step.bodyKind != Step::Body::Form || step.method != "POST" || step.body.empty()))
        return {};
    std::vector<Recipe> variants;
    for (Template& body :
         isJson ? objectsWithEachValueReplaced(step.body, standIn) : formsWithoutEachField(step.body, standIn)) {
        step.body = std::move(body);
        Recipe& variant = variants.emplace_back(recipe);
        variant.steps[stepIndex] = std::make_shared<const Step>(step);
        variant.bindings.push_back({standIn.text, literal(isJson ? "null" : ""), true});
    }
    return variants;
}

} // namespace basquin
