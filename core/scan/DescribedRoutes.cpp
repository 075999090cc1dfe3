#include "scan/DescribedRoutes.h"

#include "grammar/Destructive.h"
#include "grammar/Slots.h"
#include "import/Chains.h"
#include "import/Document.h"
#include "import/NameHeuristics.h"
#include "import/Readers.h"
#include "import/SchemaValues.h"
#include "scan/Manners.h"

namespace basquin::scanning {
namespace {

bool isVariableSegment(const Field& field)
{
    return field.place == Field::Place::Segment && !field.fixed;
}

// Whether a page's call has the described one's method and path.
bool isInstanceOf(const Call& call, const Call& described)
{
    std::string pattern = importing::templateOf(described);
    replaceAll(pattern, "{}", "*");
    const std::string own =
        call.method + " " + std::string(call.path().substr(0, call.path().find_last_not_of('/') + 1));
    return matchesGlob(own, pattern) && std::ranges::count(own, '/') == std::ranges::count(pattern, '/');
}

// No value of a read may name a host or stand for a secret either.
void prepareForReading(Field& field)
{
    static const Regex url("(?i)(?:url|uri|callback|webhook)$");
    if (isVariableSegment(field) && !field.wider.empty() && field.value == "0") // stored rows start at 1
        field.choices = {"1", "2", "0"};
    if (field.fixed || (!field.secret && !namesHost(field.name) && !url.find(field.name)))
        return;
    importing::setValue(field,
                        field.secret                ? "sample"
                            : namesHost(field.name) ? "example.invalid"
                                                    : "https://example.invalid/");
    field.choices = {field.value};
    field.wider.clear();
    field.secret = false;
}

} // namespace

DescribedRoutes::DescribedRoutes(Visitor& visitor, MadeUpValues& values)
    : m_visitor(visitor)
    , m_values(values)
{
    const auto document = visitor.target().describe();
    auto recording = importing::readOpenApi(document.value_or(""));
    if (!document || !recording) {
        m_notes.emplace_back(
            "The valve did not describe the application's routes, so there are only those that its pages link to.");
        return;
    }
    const Json described = Json::parse(*document);
    for (const Json& gap : importing::member(described, "x-unread"))
        m_notes.push_back("Could not read the routes of " + elided(gap.get<std::string>(), 200) + ".");
    const Call base = visitor.callTo("GET", visitor.basePath() + "/");
    for (Call& call : recording->calls) {
        if (isManagement(call.target) || importing::soundsLikeLogout(call.target))
            continue;
        const bool isOnARow = std::ranges::any_of(call.fields, isVariableSegment);
        // A write that takes nothing creates nothing, so it acts on what is there.
        const bool isAction = std::ranges::all_of(call.fields, &Field::fixed) || readsAsAlteration(call.target)
            || namesLogin(call.target);
        call.withheld |= call.isWrite() ? !isOnARow && isAction : readsAsChangeOfWhatExists(call.target);
        call.origin = base.origin;
        call.target.insert(0, visitor.basePath());
        call.fields.insert(call.fields.begin(), base.fields.begin(), base.fields.end() - 1);
        for (Field& field : call.fields) {
            field.pinned = true;
            if (!call.isWrite())
                prepareForReading(field);
        }
        m_count += call.times;
        values.learn(call);
        m_calls.push_back(std::move(call));
    }
}

std::vector<std::string> DescribedRoutes::plainReads() const
{
    std::vector<std::string> targets;
    for (const Call& call : m_calls) {
        if (!call.isWrite() && !call.withheld && !readsAsChange(call.target)
            && std::ranges::all_of(call.fields, &Field::fixed))
            targets.push_back(targetOf(call));
    }
    return targets;
}

bool DescribedRoutes::tryWrite(Call& call)
{
    const Call blank = call;
    for (int variant = 0; variant < MadeUpValues::variants; ++variant) {
        Call attempt = blank;
        if (!m_values.fill(attempt, variant))
            continue;
        const bool isSent = !m_visitor.isOver() && call.method != "DELETE" && !readsAsDestructive(call.target);
        if (isSent)
            m_visitor.send(attempt);
        const bool worked = !isSent || (!attempt.response.failure && attempt.response.status < 400);
        if (worked || variant == 0)
            call = std::move(attempt);
        if (worked)
            return true;
    }
    return false;
}

std::vector<Call> DescribedRoutes::callsBeside(const std::vector<Call>& ofPages, bool mayWrite)
{
    std::vector<Call> calls = m_calls;
    std::erase_if(calls, [&](const Call& described) {
        const bool isVariant = described.isWrite() && described.times == 0;
        // A read that was only sent bare has yet to show what it takes.
        const auto standsForIt = [&](const Call& call) {
            return isInstanceOf(call, described)
                && (call.isWrite() || call.id != 0 || contains(call.target, "?")
                    || std::ranges::count(described.fields, Field::Place::Query, &Field::place) == 0);
        };
        return isVariant || std::ranges::any_of(ofPages, standsForIt);
    });
    if (!calls.empty() && !ofPages.empty())
        calls.front().id = std::ranges::max(ofPages, {}, &Call::id).id + 1;
    const int unchained = calls.empty() ? 0 : calls.front().id;
    if (mayWrite)
        importing::chainOperations(calls, [this](Call& call) { return tryWrite(call); });
    for (Call& call : calls) // a write that no chain has taken over would change a row that is not ours
        call.withheld |= call.id <= unchained && (call.isWrite() || (!mayWrite && readsAsChange(call.target)));
    return calls;
}

} // namespace basquin::scanning
