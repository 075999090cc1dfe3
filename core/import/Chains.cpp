#include "import/Chains.h"

#include "grammar/Encoding.h"
#include "import/Document.h"
#include "import/NameHeuristics.h"
#include "import/SchemaValues.h"

#include <algorithm>

namespace basquin::importing {
namespace {

using namespace std::string_literals;

bool isPathVariable(const Field& field)
{
    return field.place == Field::Place::Segment && !field.fixed;
}

// Up to that field, and without a slash at its end.
std::string pathBefore(const Call& call, size_t end)
{
    std::string path;
    for (size_t i = 0; i < call.fields.size() && i <= end && call.fields[i].place == Field::Place::Segment; ++i) {
        const Field& field = call.fields[i];
        path += field.before + (i == end ? "" : field.fixed ? field.written : "{}");
    }
    return path.substr(0, path.find_last_not_of('/') + 1);
}

std::string collectionOf(const Call& creator)
{
    static const Regex verb("^(.*)/(?:new|create|add)$");
    const std::string path = pathBefore(creator, SIZE_MAX);
    return verb.find(path).value_or(path);
}

// "pettype" of /api/pet-types.
std::string nounOfPath(std::string_view path)
{
    std::string noun = lowered(path.substr(path.rfind('/') + 1));
    std::erase_if(noun, [](char c) { return !isLetter(c); });
    if (noun.ends_with("ies"))
        return noun.substr(0, noun.size() - 3) + "y";
    return noun.ends_with('s') ? noun.substr(0, noun.size() - 1) : noun;
}

// Follows the objects and arrays that a JSON body's fields lie in.
class JsonNesting {
public:
    void pass(std::string_view before)
    {
        static const Regex keyAtEnd(R"re("([^"]*)":\[?$)re");
        for (size_t at = 0; at < before.size(); ++at) {
            if (before[at] == '{')
                m_open.emplace_back(keyAtEnd.find(before.substr(0, at)).value_or(""), at > 0 && before[at - 1] == '[');
            else if (before[at] == '}' && !m_open.empty())
                m_open.pop_back();
        }
    }
    bool isTopLevel() const { return m_open.size() <= 1; }
    std::string key() const { return m_open.empty() ? "" : m_open.back().first; }
    bool inArray() const { return !m_open.empty() && m_open.back().second; }

private:
    std::vector<std::pair<std::string, bool>> m_open;
};

class Chainer {
public:
    Chainer(std::vector<Call>& calls, const WriteTrial& trial)
        : m_calls(calls)
        , m_trial(trial)
    {
        for (const Call& call : calls)
            m_lastId = std::max(m_lastId, call.id);
    }

    void run()
    {
        for (const char* method : {"POST", "GET", "PUT", "PATCH", "DELETE"}) {
            for (const Call& call : m_calls) {
                if (call.method == method && call.times > 0 && (call.isWrite() || hasVariable(call)))
                    chained(call);
            }
        }
        std::vector<Call> all;
        for (const Call& call : m_calls) {
            if (!call.isWrite() || !m_chained.contains(&call) || m_chained.at(&call) == 0)
                all.push_back(call);
        }
        for (auto& [id, call] : m_made) {
            call.response = {};
            all.push_back(std::move(call));
        }
        m_calls = std::move(all);
    }

private:
    static bool hasVariable(const Call& call) { return std::ranges::any_of(call.fields, isPathVariable); }

    template <typename Test>
    const Call* creatorWhere(Test test) const
    {
        const Call* best = nullptr;
        for (const Call& call : m_calls) {
            if (call.method == "POST" && call.times > 0 && !call.withheld && test(collectionOf(call))
                && (!best || call.target.size() < best->target.size()))
                best = &call;
        }
        return best;
    }

    // Takes a member of what the creator answers, or the new row's id if `isId`.
    bool takeFrom(const Call* creator, Field& field, bool isId)
    {
        const int id = creator ? chained(*creator) : 0;
        if (id == 0 || m_failed.contains(id))
            return false;
        const Call& made = m_made.at(id);
        const std::string noun = nounOfPath(collectionOf(made));
        const Json answer = Json::parse(made.response.body, nullptr, false);
        const bool isWrapped = member(answer, "data").is_object();
        const auto take = [&](std::string capture, const std::string& name, const std::string& value) {
            field.from = {id, std::move(capture), name};
            setValue(field, m_trial ? value : field.value);
            return true;
        };
        for (const std::string& name :
             isId ? std::vector{field.name, "id"s, noun + "Id", noun + "_id", "uuid"s} : std::vector{field.name}) {
            const Json& value = member(isWrapped ? member(answer, "data") : answer, name);
            if (m_trial ? value.is_string() || value.is_number() : std::ranges::count(made.answerNames, name) > 0)
                return take((isWrapped ? "json:/data/" : "json:/") + name,
                            name == "id" || !isId ? noun + " " + name : name,
                            value.is_string() ? value.get<std::string>() : value.dump());
        }
        static const std::string lastSegment = "([^/?;]+)/?(?:[?;].*)?$";
        const std::string* location = made.response.header("Location");
        if (isId && made.response.status / 100 != 3
            && (m_trial ? location != nullptr : std::ranges::count(made.answerNames, "Location") > 0))
            return take("location:" + lastSegment, noun + " id",
                        percentDecoded(Regex(lastSegment).find(location ? *location : "").value_or(""), false));
        return isId && answer.is_number_integer() && take("regex:\\d+", noun + " id", answer.dump());
    }

    // A name that is new on every firing belongs to no stored row, so whatever is done under it is done to our own.
    bool nameAfresh(Call& call, size_t index, const Call& described)
    {
        Field& field = call.fields[index];
        const auto namesIt = [&](const Call& other) {
            return (other.method == "POST" || other.method == "PUT") && other.times > 0
                && pathBefore(other, SIZE_MAX) == pathBefore(call, index + 1);
        };
        const auto namer = std::ranges::find_if(m_calls, namesIt);
        if (field.wider != std::vector<std::string>{"<string>"} || namer == m_calls.end())
            return false;
        field.valid = {"<nonce>"};
        if (&*namer != &described)
            call.after.push_back(chained(*namer));
        return std::ranges::count(call.after, 0) == 0;
    }

    bool bindPath(Call& call, const Call& described)
    {
        for (size_t i = 0; i < call.fields.size(); ++i) {
            if (!isPathVariable(call.fields[i]))
                continue;
            const std::string collection = pathBefore(call, i);
            const Call* creator = creatorWhere([&](const std::string& path) { return path == collection; });
            creator = creator ? creator : creatorWhere([&](const std::string& path) {
                return !nounOfPath(path).empty() && nounOfPath(path) == nounOfPath(collection);
            });
            if (!takeFrom(creator, call.fields[i], true) && !nameAfresh(call, i, described))
                return false;
        }
        return true;
    }

    // As in PUT /pets with an id in its body, or DELETE /pets?id=7.
    bool bindOwnKey(Call& call)
    {
        const std::string path = pathBefore(call, SIZE_MAX);
        JsonNesting nesting;
        for (Field& field : call.fields) {
            nesting.pass(field.place == Field::Place::Json ? field.before : "");
            const bool isKey =
                equalsIgnoringCase(field.name, "id") || equalsIgnoringCase(field.name, nounOfPath(path) + "id");
            if (isKey && nesting.isTopLevel() && field.place != Field::Place::Header)
                return takeFrom(creatorWhere([&](const std::string& other) { return other == path; }), field, true);
        }
        return false;
    }

    void bindBody(Call& call)
    {
        static const Regex reference(R"(^(\w+?)(?:Id|_id)$)");
        const auto own = std::ranges::find_if(call.fields.rbegin(), call.fields.rend(), isPathVariable);
        JsonNesting nesting;
        for (Field& field : call.fields) {
            if (field.place == Field::Place::Json)
                nesting.pass(field.before);
            if (field.place == Field::Place::Segment || field.fixed || field.from)
                continue;
            const bool isId = equalsIgnoringCase(field.name, "id");
            const std::string noun =
                nounOfPath(nesting.isTopLevel() ? reference.find(field.name).value_or("") : nesting.key());
            const Call* creator = creatorWhere(
                [&](const std::string& path) { return !noun.empty() && nounOfPath(path).ends_with(noun); });
            if (isId && nesting.isTopLevel() && call.method != "POST" && own != call.fields.rend() && own->from) {
                field.from = own->from;
                setValue(field, own->value);
            } else if (!takeFrom(creator, field, isId || nesting.isTopLevel()) && isId
                       && (nesting.isTopLevel() || nesting.inArray())) {
                // With the id of a stored row, many applications would update that row.
                field.fixed = field.place != Field::Place::Json || !field.before.ends_with('"');
                field.value = field.written = field.place == Field::Place::Json ? "null" : "";
                field.valid = {"<nonce>"};
            }
        }
    }

    // The id of its chained copy; 0 if it can have none.
    int chained(const Call& described)
    {
        if (const auto [known, isNew] = m_chained.try_emplace(&described, 0); !isNew)
            return known->second;
        Call call = described;
        const bool isOnARow = hasVariable(call) || call.method != "POST";
        if (hasVariable(call) ? !bindPath(call, described) : isOnARow ? !bindOwnKey(call) : call.withheld)
            return 0;
        // Offline, a POST that nothing depends on is drafted as it would be without chains.
        if (m_trial || isOnARow)
            bindBody(call);
        if (const auto read = m_reads.find(pathBefore(call, SIZE_MAX));
            read != m_reads.end() && call.method != "DELETE")
            call.after.push_back(read->second);
        call.owned = isOnARow;
        call.withheld = false;
        const bool worked = !m_trial || !call.isWrite() || m_trial(call);
        call.id = ++m_lastId;
        if (!worked)
            m_failed.insert(call.id);
        if (!call.isWrite())
            m_reads[pathBefore(call, SIZE_MAX)] = call.id;
        return m_chained[&described] = m_made.emplace(call.id, call).first->first;
    }

    std::vector<Call>& m_calls;
    const WriteTrial& m_trial;
    std::map<const Call*, int> m_chained;
    std::map<int, Call> m_made; // each after those that it needs
    std::map<std::string, int> m_reads; // by path
    std::set<int> m_failed;
    int m_lastId = 0;
};

} // namespace

void chainOperations(std::vector<Call>& calls, const WriteTrial& trial)
{
    Chainer(calls, trial).run();
}

std::string templateOf(const Call& call)
{
    return call.method + " " + pathBefore(call, SIZE_MAX);
}

} // namespace basquin::importing
