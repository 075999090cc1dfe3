#include "scan/Flows.h"

#include "grammar/Destructive.h"
#include "import/GrammarEscaping.h"
#include "import/NameHeuristics.h"
#include "import/RecordedOutcomes.h"
#include "import/SchemaValues.h"
#include "scan/Manners.h"

namespace basquin::scanning {
namespace {

constexpr int longestFlow = 9;
constexpr size_t maxCalls = 600;

bool isRowId(const Field& field)
{
    static const Regex id(R"(^\d+$|\d\d|[-_]\d)");
    if (field.place == Field::Place::Segment)
        return id.find(field.value) || importing::looksRandom(field.value);
    return !field.value.empty() && field.wider.empty() && field.choices.empty() && importing::namesId(field.name)
        && !namesToken(field.name);
}

std::string contextOf(const Call& call, const Field& field)
{
    const bool followsSegment = field.place == Field::Place::Segment && &field != call.fields.data();
    return followsSegment ? (&field - 1)->written : field.name;
}

std::string nameOfId(const Field& field, const std::string& context)
{
    return field.place == Field::Place::Segment ? importing::nameOfIdAfter(context) : context;
}

std::string wordsOfControl(const Visitor& visitor, const Control& control)
{
    return visitor.belowBase(control.call.target).value_or("") + "\n" + control.label;
}

// A form that is refused comes back, with status 200.
bool wentThrough(const Visitor& visitor, const Call& call, const Call& landing)
{
    const auto isSame = [&](const Control& control) { return shapeOfCall(control.call) == shapeOfCall(call); };
    return importing::succeeded(call) && !call.response.failure
        && (call.response.location() || std::ranges::none_of(controlsOf(visitor, landing), isSame));
}

} // namespace

bool Flows::hasUsed(const Call& call) const
{
    return m_used.contains({shapeOfCall(call), false}) || m_used.contains({shapeOfCall(call), true});
}

Flows::Stop Flows::send(Call call, const Stop* from)
{
    Stop stop = from ? *from : Stop();
    if (from)
        call.after = {from->call.id};
    for (Field& field : call.fields) { // a value of its own, or the search's, might name another's row
        field.pinned = from != nullptr;
        field.fixed |= from && field.place <= Field::Place::Query && field.wider.empty() && !field.from;
    }
    stop.landing = m_visitor.send(call);
    call.id = ++m_lastId;
    stop.call = std::move(call);
    stop.hasPosted |= stop.call.isWrite();
    ++stop.depth;
    return stop;
}

void Flows::takeIdsOfRedirect(Stop& stop) const
{
    const auto target = importing::redirectOf(stop.call);
    if (!target || m_walk.hasSeen(*target) || !m_values.showsOurs(stop.landing.response.body))
        return;
    const Call next = m_visitor.callTo("GET", *target);
    for (const Field& field : next.fields) {
        const bool wasSent = std::ranges::count(stop.call.fields, field.value, &Field::value) > 0;
        if (isRowId(field) ? wasSent && !m_values.showsOurs(field.value) : !m_values.showsOurs(field.value))
            continue;
        const std::string context = contextOf(next, field);
        const std::string pattern = field.place == Field::Place::Segment
            ? importing::patternOfSegmentAfter(context)
            : "[?&]" + importing::spellAsPattern(context) + "=([^&]+)";
        if (Regex(pattern).find(*stop.call.response.location()) == field.written)
            stop.ids.push_back({context, field.value, {stop.call.id, "location:" + pattern, nameOfId(field, context)}});
    }
}

std::optional<int> Flows::bindIds(Call& call, Stop& stop) const
{
    int own = 0;
    for (Field& field : call.fields) {
        const std::string context = contextOf(call, field);
        auto id = std::ranges::find_if(
            stop.ids, [&](const OwnId& each) { return each.value == field.value && each.context == context; });
        if (id == stop.ids.end() && (own == 0 || field.place != Field::Place::Segment) && isRowId(field))
            id = std::ranges::find(stop.ids, field.value, &OwnId::value);
        if (id == stop.ids.end() && !isRowId(field))
            continue;
        if (id == stop.ids.end()) { // below a row of ours, and on its page, it is ours too
            const std::string pattern = importing::spellAsPattern(context)
                + (field.place == Field::Place::Segment ? "/" : "=")
                + (parseInteger(field.value) ? R"((\d+))" : R"(([\w-]{8,}))");
            if (own == 0 || Regex(pattern).find(stop.landing.response.body) != field.written)
                return std::nullopt;
            id = stop.ids.insert(id,
                                 {context, field.value, {stop.call.id, "regex:" + pattern, nameOfId(field, context)}});
        }
        field.from = id->source;
        ++own;
    }
    return own;
}

bool Flows::maySubmit(const Control& form, const Stop& page, std::optional<int> ownIds) const
{
    const std::string words = wordsOfControl(m_visitor, form);
    if (form.isLogin()) // a failed login may end the session
        return !m_loggedIn;
    if (!ownIds)
        return form.hasInputs && !form.prefilled && !form.destroys() && addsBesideRow(words);
    if (*ownIds > 0)
        return true;
    const auto showsOurs = [this](const Field& field) {
        return !field.wider.empty() && m_values.showsOurs(field.value);
    };
    if (form.destroys())
        return false;
    if (std::ranges::any_of(form.call.fields, showsOurs)
        || (namesWorkInProgress(words) && page.depth > 0 && !m_walk.hasSeenShape(form.call)))
        return true;
    const auto typed = std::ranges::count_if(form.call.fields, [](const Field& field) { return !field.wider.empty(); });
    return !form.prefilled && (form.hasInputs || page.hasPosted) && !readsAsAlteration(words)
        && (form.passwords == 0 || typed > form.passwords);
}

void Flows::submit(const Control& form, const Stop& page)
{
    std::optional<Stop> first;
    for (int variant = 0; variant < MadeUpValues::variants && !m_visitor.isOver(); ++variant) {
        Call call = form.call;
        Call again = page.call; // for a token that serves once
        const bool fetches = variant > 0 && !form.hidden.empty() && !again.isWrite();
        const auto fresh = controlsOf(m_visitor, fetches ? m_visitor.send(again) : page.landing);
        const auto same =
            std::ranges::find(fresh, shapeOfCall(call), [](const Control& each) { return shapeOfCall(each.call); });
        for (Field& field : call.fields) {
            if (field.place != Field::Place::Form || !form.hidden.contains(field.name))
                continue;
            for (const Field& now : same == fresh.end() ? std::vector<Field>() : same->call.fields)
                importing::setValue(field, now.name == field.name ? now.value : field.value);
            field.from = {page.call.id, form.selector.empty() ? "input:" + field.name : form.selector,
                          form.selector.empty() ? field.name : "fields"};
        }
        if (form.targetCapture)
            call.targetFrom = {page.call.id, *form.targetCapture, "action"};
        if (!m_values.fill(call, variant))
            continue;
        Stop stop = send(std::move(call), &page);
        if (!wentThrough(m_visitor, stop.call, stop.landing)) {
            first = first.value_or(stop);
            continue;
        }
        m_calls.push_back(stop.call);
        takeIdsOfRedirect(stop);
        goOnFrom(stop);
        if (form.passwords > 0 && !form.prefilled && !form.isLogin())
            lookAtOwnAccount(stop);
        return;
    }
    if (first) // the search may find what it wants
        m_calls.push_back(first->call);
}

// Whoever has just registered is often logged in, and the forms that showed another's account now show ours.
void Flows::lookAtOwnAccount(const Stop& stop)
{
    std::set<std::string> pages;
    for (const SiteWalk::Noted& noted : m_walk.changes()) {
        if (!noted.control.prefilled || noted.control.passwords == 0 || noted.control.isLogin()
            || !pages.insert(noted.page).second || m_visitor.isOver())
            continue;
        const Stop page = send(m_visitor.callTo("GET", noted.page), &stop);
        if (m_values.showsOurs(page.landing.response.body)) {
            m_calls.push_back(page.call);
            goOnFrom(page);
        }
    }
}

bool Flows::takes(Control& control, Stop& stop)
{
    const auto ownIds = bindIds(control.call, stop);
    const bool owned = control.call.owned = ownIds > 0 && !m_walk.hasSeen(control.call.target);
    const bool isNew = !m_walk.hasSeenShape(control.call);
    if (control.isForm) {
        const auto showsOurs = [this](const Field& field) { return m_values.showsOurs(field.value); };
        return control.call.isWrite() && maySubmit(control, stop, owned || ownIds == 0 ? ownIds : std::nullopt)
            && (owned || isNew || std::ranges::any_of(control.call.fields, showsOurs)) && isFirst(control.call, owned);
    }
    const std::string words = wordsOfControl(m_visitor, control);
    const bool goesOn =
        isNew && ownIds == 0 && !control.destroys() && (!readsAsAlteration(words) || namesWorkInProgress(words));
    return (owned || goesOn) && isFirst(control.call, owned);
}

void Flows::follow(Control link, const Stop* from)
{
    if (link.targetCapture && from)
        link.call.targetFrom = {from->call.id, *link.targetCapture, "link"};
    const Stop next = send(std::move(link.call), from);
    if (next.landing.response.status != 404 && !next.call.withheld) {
        m_calls.push_back(next.call);
        goOnFrom(next);
    }
}

void Flows::goOnFrom(const Stop& reached)
{
    // All are chosen before any is used, so that each gets the shortest way there.
    Stop stop = reached;
    std::vector<Control> taken;
    for (Control& control : stop.depth < longestFlow ? controlsOf(m_visitor, stop.landing) : std::vector<Control>()) {
        if (takes(control, stop))
            taken.push_back(std::move(control));
    }
    std::ranges::stable_sort(taken, {}, [](const Control& each) { return std::pair(each.destroys(), !each.isForm); });
    for (Control& control : taken) {
        control.call.withheld = false;
        if (m_visitor.isOver() || m_calls.size() >= maxCalls)
            m_used.erase({shapeOfCall(control.call), control.call.owned});
        else if (control.isForm)
            submit(control, stop);
        else
            follow(std::move(control), &stop);
    }
}

void Flows::begin(const SiteWalk::Noted& noted)
{
    const Control& control = noted.control;
    const bool submits = control.isForm && control.call.isWrite();
    Stop nowhere;
    Call call = control.call;
    if (submits ? !maySubmit(control, nowhere, bindIds(call, nowhere))
                : control.isForm || control.destroys() || readsAsAlteration(wordsOfControl(m_visitor, control)))
        return;
    if (!isFirst(call, false)) {
        if (!submits && !control.targetCapture) // one more value for the same route
            m_calls.push_back(call);
        return;
    }
    std::optional<Stop> page;
    if (submits || control.targetCapture) {
        page = send(m_visitor.callTo("GET", noted.page), nullptr);
        m_calls.push_back(page->call);
    }
    if (submits && page)
        submit(control, *page);
    else
        follow(control, page ? &*page : nullptr);
}

void Flows::followAll(bool registering)
{
    for (const SiteWalk::Noted& noted : m_walk.changes()) {
        if (!m_visitor.isOver() && m_calls.size() < maxCalls && (noted.control.passwords > 0) == registering)
            begin(noted);
    }
}

} // namespace basquin::scanning
