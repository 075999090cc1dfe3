#include "import/RouteFolding.h"

#include "import/NameHeuristics.h"

#include <algorithm>
#include <unordered_map>

namespace basquin::importing {
namespace {

constexpr size_t siblingsThatFold = 4;
constexpr size_t deepestFolded = 12;

bool mayVary(const Field& field)
{
    static const Regex program(R"((?i);|\.(jspx?|jsf|xhtml|do|action|faces)$)");
    return field.place == Field::Place::Segment && field.fixed && !field.pinned && !field.value.empty()
        && !program.find(field.written);
}

bool looksLikeId(std::string_view segment)
{
    static const Regex id(R"(^\d|\d\d|[-_]\d)");
    static const Regex version(R"(v\d+|\d+\.\d+|2fa)");
    return (id.find(segment) && !version.matchesWhole(segment)) || looksRandom(segment);
}

// `except` is a field that counts as varying.
std::string shapeOf(const Call& call, const Field* except = nullptr)
{
    std::string shape = (call.withheld ? "#" : "") + call.method + " " + call.contentType
        + std::to_string(static_cast<int>(call.bodyKind)) + (call.after.empty() ? "" : "after");
    for (const Field& field : call.fields) {
        if (field.place == Field::Place::Header)
            continue;
        shape += field.from ? "from" : "";
        const bool shown = field.fixed && !field.from && &field != except && field.place != Field::Place::File;
        shape.append(1, static_cast<char>(field.place)).append(field.before).append(shown ? field.written : "\n");
    }
    return shape;
}

// The variable is named after the segment before it: "order" in /orders/7.
void makeVariable(Call& call, size_t index)
{
    static const Regex plural("(?i)^(.*[^sui])s$");
    Field& field = call.fields[index];
    const std::string parent = index > 0 && call.fields[index - 1].fixed ? call.fields[index - 1].value : "";
    field.name =
        parent.ends_with("ies") ? parent.substr(0, parent.size() - 3) + "y" : plural.find(parent).value_or(parent);
    field.fixed = false;
}

// Paths that differ in one segment become one route. First segments never do, since they name different pages.
void makeSiblingsVariable(std::vector<Call>& calls)
{
    for (size_t depth = 1; depth < deepestFolded; ++depth) {
        std::unordered_map<std::string, std::vector<Call*>> families;
        for (Call& call : calls) {
            if (depth < call.fields.size() && !call.isWrite() && !call.answersWith("json")
                && mayVary(call.fields[depth])
                && !isAmong(call.fields[depth - 1].value, "api rest v1 v2 v3 admin servlet"))
                families[shapeOf(call, &call.fields[depth])].push_back(&call);
        }
        for (const auto& [shape, family] : families) {
            std::set<std::string_view> names;
            for (const Call* call : family)
                names.insert(call->fields[depth].value);
            for (size_t i = 0; names.size() >= siblingsThatFold && i < family.size(); ++i)
                makeVariable(*family[i], depth);
        }
    }
}

} // namespace

std::vector<Route> foldRoutes(std::vector<Call>& calls, bool guessSegments)
{
    for (Call& call : calls) {
        std::ranges::stable_sort(call.fields, {}, &Field::place);
        for (size_t i = 0; guessSegments && i < call.fields.size(); ++i) {
            if (mayVary(call.fields[i]) && looksLikeId(call.fields[i].value))
                makeVariable(call, i);
        }
    }
    if (guessSegments)
        makeSiblingsVariable(calls);

    std::vector<Route> routes;
    std::unordered_map<std::string, size_t> known;
    for (const Call& call : calls) {
        const auto [route, added] = known.try_emplace(shapeOf(call), routes.size());
        if (added)
            routes.emplace_back();
        routes[route->second].push_back(&call);
    }
    return routes;
}

} // namespace basquin::importing
