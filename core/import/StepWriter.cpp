#include "import/StepWriter.h"

#include "grammar/Encoding.h"
#include "import/GrammarEscaping.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxRulesPerRoute = 40;
constexpr size_t maxValuesPerField = 200;
constexpr size_t longestRuleValue = 2000;
constexpr size_t maxBytesPerField = 8192;

void append(Template& to, const Template& parts)
{
    for (const Part& part : parts) {
        if (part.kind == Part::Kind::Literal && !to.empty() && to.back().kind == Part::Kind::Literal)
            to.back().text += part.text;
        else if (!part.text.empty())
            to.push_back(part);
    }
}

std::string encodedFor(Field::Place place, std::string_view text)
{
    if (place <= Field::Place::Form)
        return percentEncoded(text);
    std::string escaped;
    appendJsonEscaped(escaped, text);
    return place == Field::Place::Json ? escaped : std::string(text);
}

Template legal(Template parts, Place place)
{
    for (Part& part : parts) {
        if (part.kind == Part::Kind::Literal)
            appendLegal(part.text, std::exchange(part.text, {}), place, false);
    }
    return parts;
}

std::vector<std::string> bodyDirectives(const Call& call, bool hasFile)
{
    if (call.bodyKind == Step::Body::Json)
        return {"@json"};
    if (call.bodyKind == Step::Body::Multipart && !hasFile)
        return {"@multipart"};
    return {};
}

} // namespace

std::string subjectOf(const Call& call)
{
    std::string subject;
    for (const Field& field : call.fields) {
        if (field.place == Field::Place::Segment && field.fixed && !field.from && !field.value.empty())
            subject = splitOnce(field.value, '.').first;
    }
    return subject;
}

StepWriter::StepWriter(const std::vector<Route>& routes, const RecordedSecrets& secrets, DraftRules& rules)
    : m_secrets(secrets)
    , m_rules(rules)
{
    for (const Route& route : routes) {
        for (const Call* call : route)
            m_routes[call] = &route;
    }
}

StepText StepWriter::write(const Call& call, const Trace& trace, const std::vector<std::string>& captureNames,
                           Values values)
{
    StepText step;
    Template target;
    Template body;
    if (trace.target)
        target = {{Part::Kind::Capture, captureNames[*trace.target]}};
    if (trace.form)
        body = {{Part::Kind::Capture, captureNames[*trace.form]}};
    if (!call.contentType.empty())
        step.headers.push_back("Content-Type: " + spell(literal(call.contentType)));

    std::vector<std::string> files;
    bool inQuery = false;
    for (const Field& field : call.fields) {
        if (trace.inForm.contains(&field) || (trace.target && field.place <= Field::Place::Query))
            continue;
        Template value = valueOf(call, field, trace, values);
        for (Part& part : value)
            part.text = part.kind == Part::Kind::Capture ? captureNames[std::stoul(part.text)] : part.text;
        Template whole;
        if (field.place == Field::Place::Query)
            whole = literal(std::exchange(inQuery, true) ? "&" : "?");
        else if (field.place == Field::Place::Form && !body.empty())
            whole = literal("&");
        append(whole, literal(field.before));
        append(whole, value);

        if (field.place == Field::Place::Header)
            step.headers.push_back(field.name + ": " + spell(whole));
        else if (field.place == Field::Place::File)
            files.push_back("@file " + field.before + spell(value));
        else
            append(field.place <= Field::Place::Query ? target : body, whole);
    }
    const bool isForm = call.bodyKind == Step::Body::Form || call.bodyKind == Step::Body::Multipart;
    step.request = (call.method == "GET" && body.empty() ? "" : call.method + " ") + spell(legal(target, Place::Target))
        + (body.empty() ? "" : " " + spell(isForm ? legal(body, Place::Form) : body));
    step.directives = bodyDirectives(call, !files.empty());
    step.directives.insert(step.directives.end(), files.begin(), files.end());
    return step;
}

Template StepWriter::valueOf(const Call& call, const Field& field, const Trace& trace, Values values)
{
    Template parts;
    if (const auto traced = trace.values.find(&field); traced == trace.values.end()) {
        parts = m_secrets.withVariables(field);
    } else {
        for (const Part& part : traced->second)
            append(parts, part.kind == Part::Kind::Literal ? m_secrets.withVariablesInText(part.text) : Template{part});
    }
    for (Part& part : parts)
        part.text = part.kind == Part::Kind::Literal ? encodedFor(field.place, part.text) : part.text;
    if (!parts.empty())
        return parts;
    const auto rule = field.fixed || values == Values::Recorded ? std::nullopt : ruleOf(call, field);
    return rule ? Template{{Part::Kind::Rule, m_rules.use(*rule, values == Values::Known || !field.valid.empty())}}
                : literal(field.written);
}

std::optional<size_t> StepWriter::ruleOf(const Call& call, const Field& field)
{
    const auto index = static_cast<size_t>(&field - call.fields.data());
    auto& rules = m_routeRules[&routeOf(call)];
    if (const auto known = rules.find(index); known != rules.end())
        return known->second;
    if ((rules.size() >= maxRulesPerRoute && field.valid.empty()) || field.value.size() > longestRuleValue
        || !isUtf8(field.value))
        return std::nullopt;
    const auto values = field.choices.empty() ? valuesOf(routeOf(call), index) : field.choices;
    if (values.empty() || (values == std::vector<std::string>{""} && field.wider.empty() && field.valid.empty()))
        return std::nullopt;
    // A rule is drawn once for a recipe, so two fields of a request cannot share one.
    std::set<size_t> taken;
    for (const auto& other : rules)
        taken.insert(other.second);
    return rules[index] =
               m_rules.ruleFor(field, values, call.isWrite(), call.withheld ? "other" : subjectOf(call), taken);
}

// The field's values, most frequent first. If any call succeeded, only the values of those that did.
std::vector<std::string> StepWriter::valuesOf(const Route& route, size_t field) const
{
    const bool anyWorked =
        std::ranges::any_of(route, [](const Call* call) { return !call->unwanted && call->response.status < 400; });
    std::unordered_map<std::string_view, int64_t> counts;
    std::vector<const Field*> distinct;
    for (const Call* call : route) {
        const Field& each = call->fields[field];
        if (call->unwanted || (anyWorked && call->response.status >= 400))
            continue;
        if (!counts.contains(each.value))
            distinct.push_back(&each);
        counts[each.value] += call->times;
    }
    std::ranges::stable_sort(distinct, std::greater(), [&](const Field* each) { return counts[each->value]; });
    distinct.resize(std::min(distinct.size(), maxValuesPerField));

    std::vector<std::string> values;
    size_t bytes = 0;
    for (const Field* each : distinct) {
        if (bytes + each->value.size() <= maxBytesPerField && isUtf8(each->value)
            && m_secrets.withVariables(*each).empty())
            bytes += values.emplace_back(each->value).size();
    }
    return values;
}

std::string StepWriter::spell(const Template& parts)
{
    Template merged;
    append(merged, parts);
    std::string text;
    for (const Part& part : merged) {
        if (part.kind != Part::Kind::Literal)
            text += sourceOf(part);
        else if (const auto spelled = spellOnLine(part.text, &part == &merged.front(), &part == &merged.back()))
            text += *spelled;
        else
            text += "${raw:" + m_rules.ruleForText(part.text) + "}";
    }
    return text;
}

} // namespace basquin::importing
