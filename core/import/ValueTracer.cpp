#include "import/ValueTracer.h"

#include "grammar/Encoding.h"
#include "import/GrammarEscaping.h"
#include "import/NameHeuristics.h"
#include "import/RecordedSecrets.h"

#include <algorithm>

namespace basquin::importing {
namespace {

using Place = Field::Place;

constexpr size_t pagesKept = 16;
constexpr size_t pagesSearchedForForm = 8;
constexpr size_t maxTracedLinks = 32;
constexpr size_t shortestPlainValue = 12;

Template captured(Trace& trace, ValueSource link)
{
    const bool raw = link.location.raw;
    trace.links.push_back(std::move(link));
    return {{Part::Kind::Capture, std::to_string(trace.links.size() - 1), raw}};
}

bool sends(const Call& call, std::string_view name)
{
    return std::ranges::any_of(call.fields, [&](const Field& field) { return field.name == name; });
}

bool isMadeByServer(const Field& field, std::string_view value)
{
    return looksRandom(value) || (value.size() >= 4 && (field.secret || namesToken(field.name)));
}

// The form's hidden fields that the call sent unchanged.
std::set<const Field*> hiddenFieldsSent(const Call& call, const Page& page, size_t form)
{
    std::set<const Field*> sent;
    for (const Html::Element& element : page.elements()) {
        const std::string* name = element.attribute("name");
        if (element.form != form || !name || element.inputType() != "hidden")
            continue;
        for (const Field& field : call.fields) {
            if (field.place == Place::Form && field.name == *name && field.value == element.value)
                sent.insert(&field);
        }
    }
    return sent;
}

// The form that the call submitted. Of those with its action, the one that has most in common with it.
std::optional<size_t> formSubmitted(const Call& call, const Page& page)
{
    const std::string target = legalTarget(call);
    std::optional<size_t> best;
    size_t bestScore = 0;
    for (size_t i = 0; i < page.elements().size(); ++i) {
        const auto action = page.elements()[i].tag == "form" ? page.actionOf(page.elements()[i]) : std::nullopt;
        if (!action || splitOnce(*action, '?').first != splitOnce(target, '?').first)
            continue;
        size_t score = 1 + 2 * hiddenFieldsSent(call, page, i).size();
        for (const auto& field : page.html().fieldsOf(i))
            score += sends(call, field.first) ? 1U : 0U;
        if (score > bestScore)
            std::tie(best, bestScore) = std::pair(i, score);
    }
    return best;
}

// The write that led to /owners/7, for the 7 of /owners/7/pets. So short an id is only known by the word before it.
std::optional<ValueSource> creatorOfRow(const Field& word, const Field& id, const std::vector<const Call*>& recent)
{
    if (id.place != Place::Segment || id.fixed || !word.fixed || !hasDigit(id.value))
        return std::nullopt;
    const std::string pattern = patternOfSegmentAfter(word.written);
    for (const Call* source : recent) {
        const std::string* location = source->isWrite() ? source->response.header("Location") : nullptr;
        if (location && contains(*location, id.written) && Regex(pattern).find(*location) == id.written
            && std::ranges::count(source->fields, id.value, &Field::value) == 0)
            return ValueSource{source, {"location:" + pattern, ""}, nameOfIdAfter(word.value)};
    }
    return std::nullopt;
}

} // namespace

ValueTracer::ValueTracer(const std::vector<Call>& calls)
{
    for (const Call& call : calls) {
        m_byId[call.id] = &call;
        if (!call.response.headers.empty())
            m_answered.push_back(&call);
        for (size_t i = 0; !m_answered.empty() && i < call.fields.size(); ++i)
            m_firstSender.try_emplace(call.fields[i].value, &call);
    }
}

std::shared_ptr<const Page> ValueTracer::pageOf(const Call& call)
{
    if (!isPage(call))
        return nullptr;
    if (const auto known = m_pages.find(&call); known != m_pages.end())
        return known->second;
    if (m_pages.size() == pagesKept)
        m_pages.erase(m_pages.begin());
    return m_pages[&call] = std::make_shared<const Page>(call);
}

std::vector<const Call*> ValueTracer::recentBefore(const Call& call)
{
    constexpr size_t costOfHeaders = 2048;
    const size_t allowance = std::max<size_t>(m_bytesToSearch / 128, 512 << 10);
    std::vector<const Call*> recent;
    size_t bytes = 0;
    for (auto at = std::ranges::lower_bound(m_answered, &call); at != m_answered.begin() && bytes < allowance;) {
        recent.push_back(*--at);
        bytes += recent.back()->response.body.size() + costOfHeaders;
    }
    if (m_login && !recent.empty() && m_login < recent.back())
        recent.push_back(m_login);
    return recent;
}

const Trace& ValueTracer::traceOf(const Call& call)
{
    const auto [known, added] = m_traces.try_emplace(&call);
    Trace& trace = known->second;
    if (!added)
        return trace;
    takeKnownSources(call, trace);
    const auto recent = recentBefore(call);
    traceForm(call, recent, trace);
    for (const Field& field : call.fields) {
        if (!field.value.empty() && !trace.inForm.contains(&field) && !field.password
            && trace.links.size() < maxTracedLinks)
            traceField(field, recent, trace);
    }
    traceTarget(call, recent, trace);
    for (size_t i = 1; i < call.fields.size() && !trace.target; ++i) {
        const Field& field = call.fields[i];
        if (auto link = trace.values.contains(&field) ? std::nullopt : creatorOfRow(call.fields[i - 1], field, recent))
            trace.values[&field] = captured(trace, std::move(*link));
    }
    return trace;
}

void ValueTracer::takeKnownSources(const Call& call, Trace& trace) const
{
    const auto linkTo = [this](const Field::Source& source) {
        return ValueSource{m_byId.at(source.call), {source.capture, ""}, source.name};
    };
    for (const int id : call.after)
        trace.after.push_back(m_byId.at(id));
    if (call.targetFrom) {
        trace.target = trace.links.size();
        trace.links.push_back(linkTo(*call.targetFrom));
    }
    for (const Field& field : call.fields) {
        if (field.from && !field.from->capture.starts_with("form")) {
            trace.values[&field] = captured(trace, linkTo(*field.from));
        } else if (field.from && trace.inForm.insert(&field).second && !trace.form) {
            trace.form = trace.links.size();
            trace.links.push_back(linkTo(*field.from));
        }
    }
}

void ValueTracer::traceForm(const Call& call, const std::vector<const Call*>& recent, Trace& trace)
{
    if (std::ranges::count(call.fields, Place::Form, &Field::place) == 0)
        return;
    size_t searched = 0;
    for (const Call* source : recent) {
        const auto page = searched < pagesSearchedForForm && contains(lowered(source->response.body), "<form")
            ? pageOf(*source)
            : nullptr;
        searched += page ? 1U : 0U;
        const auto form = page ? formSubmitted(call, *page) : std::nullopt;
        if (!form)
            continue;
        trace.formPage = trace.formPage ? trace.formPage : source;
        auto hidden = hiddenFieldsSent(call, *page, *form);
        // A field that the step writes out replaces every captured field of that name.
        for (const Field& field : call.fields) {
            if (field.place == Place::Form && !hidden.contains(&field))
                std::erase_if(hidden, [&](const Field* each) { return each->name == field.name; });
        }
        const auto selector = page->selectorFor(*form);
        // A capture cannot take a field away, such as a box that was unticked.
        const bool allSent = std::ranges::all_of(page->html().fieldsOf(*form),
                                                 [&](const auto& field) { return sends(call, field.first); });
        if (hidden.empty() || !selector || !allSent)
            continue;
        static const Regex requiredTextIn(R"([#.=]([^\]]+))");
        const std::string capture = *selector == "form" ? "form" : "form:" + selector->substr(4);
        trace.form = trace.links.size();
        trace.links.push_back({source, {capture, requiredTextIn.find(*selector).value_or("<form")}, "fields"});
        trace.inForm = std::move(hidden);
        trace.formPage = source;
        return;
    }
}

// Captures a whole URL, when it holds state that no capture of a single value finds: a form's action, a link, or a
// write's redirect.
void ValueTracer::traceTarget(const Call& call, const std::vector<const Call*>& recent, Trace& trace)
{
    const auto untraced = [&](auto test) {
        return std::ranges::any_of(call.fields, [&](const Field& field) {
            return field.place <= Place::Query && !trace.values.contains(&field) && test(field);
        });
    };
    const bool hasToken = untraced([](const Field& field) { return isMadeByServer(field, field.value); });
    const bool hasCounter =
        untraced([](const Field& field) { return field.place == Place::Query && hasDigit(field.name); });
    const std::string target = legalTarget(call);
    for (size_t i = 0; i < std::min(recent.size(), pagesSearchedForForm) && !trace.target; ++i) {
        const Call& source = *recent[i];
        const bool hasNewId = source.isWrite() && untraced([&](const Field& field) {
                                  return !field.fixed && hasDigit(field.value)
                                      && std::ranges::count(source.fields, field.value, &Field::value) == 0;
                              });
        const std::string* location = source.response.header("Location");
        std::optional<CaptureLocation> found;
        if ((hasToken || hasNewId) && location && &source != m_login
            && originOf(source).resolve(*location, source.target) == target)
            found = {"header:Location", ""};
        else if (const auto page = hasToken || (hasCounter && &source == trace.formPage) ? pageOf(source) : nullptr)
            found = locateLink(target, *page);
        if (found) {
            trace.target = trace.links.size();
            trace.links.push_back({&source, *found, found->capture.ends_with("action") ? "action" : "link"});
        }
    }
}

void ValueTracer::traceField(const Field& field, const std::vector<const Call*>& recent, Trace& trace)
{
    if (auto link = findSource(field, field.value, recent)) {
        trace.values[&field] = captured(trace, std::move(*link));
        return;
    }
    // Firefox drops the bodies of pages that were left. A form's token is nearly always in an input of its name.
    const auto latestPage = std::ranges::find_if(recent, [](const Call* call) { return call->answersWith("html"); });
    if (field.place == Place::Form && isToken(field) && latestPage != recent.end()
        && (*latestPage)->response.body.empty() && (*latestPage)->response.status == 200
        && percentEncoded(field.name) == field.name) {
        trace.values[&field] = captured(trace, {*latestPage, {"input:" + field.name, ""}, field.name});
        return;
    }
    // Tokens within a document or a nested URL.
    Template parts;
    const std::string_view text = field.value;
    size_t done = 0;
    for (size_t at = 0, end = 0; !field.secret && at < text.size() && trace.links.size() < maxTracedLinks;
         at = end + 1) {
        end = std::min(text.find_first_of("<>\"'&?=;, \r\n", at), text.size());
        if (const size_t padded = std::min(text.find_first_not_of('=', end), text.size());
            contains("<\"'&", text.substr(padded, 1)))
            end = padded;
        const auto word = text.substr(at, end - at);
        if (auto link = word != text && looksRandom(word) ? findSource(field, word, recent) : std::nullopt) {
            parts.push_back({Part::Kind::Literal, std::string(text.substr(done, at - done))});
            parts.push_back(captured(trace, std::move(*link)).front());
            done = end;
        }
    }
    parts.push_back({Part::Kind::Literal, std::string(text.substr(done))});
    if (done > 0)
        trace.values[&field] = std::move(parts);
}

std::optional<ValueSource> ValueTracer::findSource(const Field& field, std::string_view value,
                                                   const std::vector<const Call*>& recent)
{
    const bool madeByServer = isMadeByServer(field, value);
    if (longestPlainRun(value).empty() || (field.fixed && field.place != Place::Header && !madeByServer))
        return std::nullopt;
    const auto firstSender = m_firstSender.find(value);
    for (const Call* source : recent) {
        // A response that echoes what the user typed is no source.
        const bool typedEarlier = !madeByServer && firstSender != m_firstSender.end() && firstSender->second < source;
        if (typedEarlier || std::ranges::count(source->fields, value, &Field::value) > 0)
            continue;
        if (auto location = locate(field, value, *source)) {
            const bool inJson = location->capture.starts_with("json:") && !hasDigit(location->requiredText);
            const std::string name = inJson ? location->requiredText : field.name;
            return ValueSource{source, std::move(*location), name};
        }
    }
    return std::nullopt;
}

std::optional<CaptureLocation> ValueTracer::locate(const Field& field, std::string_view value, const Call& source)
{
    const bool madeByServer = isMadeByServer(field, value);
    const bool distinct = madeByServer || (value.size() >= shortestPlainValue && field.place != Place::Segment);
    const bool mayBeNewId = source.isWrite() && (field.place == Place::Segment || namesId(field.name));
    if (!distinct && !mayBeNewId)
        return std::nullopt;
    if (auto location = distinct ? locateInHeaders(value, field.place, source.response) : std::nullopt)
        return location;
    const std::string& body = source.response.body;
    m_bytesToSearch -= std::min(m_bytesToSearch, body.size());
    if (!contains(body, longestPlainRun(value)))
        return std::nullopt;
    std::optional<CaptureLocation> location;
    if (!isPage(source))
        location = locateInJson(value, body, !distinct);
    else if (madeByServer || (distinct && field.place == Place::Header))
        location = locateInPage(value, *pageOf(source));
    return location || !madeByServer ? location : locateInText(value, field.place, body);
}

} // namespace basquin::importing
