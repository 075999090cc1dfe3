#include "import/Drafting.h"

#include "grammar/GrammarFile.h"
#include "grammar/RecipeText.h"
#include "grammar/Renderer.h"
#include "import/BlockWriter.h"
#include "import/CallFilter.h"
#include "import/Chains.h"
#include "import/NameHeuristics.h"
#include "import/RecordedOutcomes.h"
#include "import/Withholding.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxRoutes = 2000;
constexpr size_t maxBlockBytes = 4 << 20;
constexpr size_t commentColumns = 118;

int64_t timesOf(const Route& route)
{
    int64_t times = 0;
    for (const Call* call : route)
        times += call->times;
    return times;
}

std::string leftOutText(const Recording& recording)
{
    std::vector<std::string> counts;
    for (const auto& [why, count] : recording.leftOut)
        counts.push_back(counted(count, "request") + " " + why);
    return joined(counts, ", ");
}

std::string comment(std::string_view sentence)
{
    std::string text;
    std::string line = "#";
    const std::string safe = printable(sentence);
    for (const auto word : split(safe, ' ')) {
        if (line.size() + word.size() > commentColumns && line != "#")
            text += std::exchange(line, "#") + "\n";
        line.append(" ").append(word);
    }
    return text + line + "\n";
}

// A field that came from an <input type=password> is a password, whatever its name.
void markPasswordInputs(std::vector<Call>& calls)
{
    static const Regex passwordInput(R"((?i)type\s*=\s*["']?password)");
    constexpr int mostPages = 20;
    std::set<std::string> names;
    int pages = 0;
    for (Call& call : calls) {
        for (Field& field : call.fields) {
            if (field.place != Field::Place::Segment && names.contains(field.name) && !field.value.empty())
                field.secret = field.password = true;
        }
        if (pages == mostPages || !isPage(call) || !passwordInput.find(call.response.body))
            continue;
        ++pages;
        const Page page(call);
        for (const Html::Element& element : page.elements()) {
            if (element.inputType() == "password" && element.attribute("name"))
                names.insert(*element.attribute("name"));
        }
    }
}

// "pets edit" of /owners/7/pets/9/edit.
std::string lastWordsOf(const Call& call)
{
    std::vector<std::string> words;
    for (const Field& field : call.fields) {
        const bool isWord =
            field.place == Field::Place::Segment && field.fixed && !field.from && !isAmong(field.value, "api actions");
        if (isWord || (field.place == Field::Place::Query && field.value.empty() && field.fixed))
            words.emplace_back(splitOnce(isWord ? field.value : field.name, '.').first);
    }
    words.erase(words.begin(), words.end() - std::min<std::ptrdiff_t>(2, std::ssize(words)));
    return joined(words, " ");
}

// One that has lost the call which gives it a value would be sent with a stored row's instead.
void dropCallsWithoutSources(std::vector<Call>& calls)
{
    for (size_t dropped = 1; dropped > 0;) {
        std::set<int> ids;
        for (const Call& call : calls)
            ids.insert(call.id);
        const auto isLost = [&](const std::optional<Field::Source>& source) {
            return source && !ids.contains(source->call);
        };
        dropped = std::erase_if(calls, [&](const Call& call) {
            return isLost(call.targetFrom) || std::ranges::any_of(call.fields, isLost, &Field::from)
                || !std::ranges::all_of(call.after, [&](int id) { return ids.contains(id); });
        });
    }
}

class Drafter {
public:
    Drafter(Recording& recording, const Site& site)
        : m_recording(recording)
        , m_site(site)
        , m_routes(foldRoutes(recording.calls, recording.kind != Recording::Kind::Description))
        , m_secrets(recording.calls)
        , m_tracer(recording.calls)
        , m_steps(m_routes, m_secrets, m_rules)
        , m_blocks(m_tracer, m_steps, m_secrets, site.contextPath)
    {
        m_rules.reserveNamesOf(recording.preamble);
    }

    // The rules, headers and blocks.
    std::string write()
    {
        chooseLogin();
        writeRoutes();
        const auto shared = sharedHeaders();
        std::string headers;
        for (const std::string& header : shared)
            headers += "@header " + header + "\n";
        std::string routes;
        std::string sequences;
        std::string withheld;
        for (const Block& block : m_written) {
            if (block.withheld)
                withheld += commentedOut(block.text(shared));
            else if (block.heading.empty())
                routes += block.text(shared);
            else
                sequences += "\n" + block.text(shared);
        }
        if (!withheld.empty())
            withheld.insert(0,
                            "\n## These may delete or overwrite data. Remove the # from those that you want sent.\n");
        const std::string login = m_login ? m_blocks.writeLogin().text(shared) + loggedOutLine() : "";

        std::string text;
        for (const std::string& section : {m_recording.preamble, m_rules.definitions(), headers, login, routes})
            text += section.empty() ? "" : "\n" + section;
        text = m_rules.withNames(text + sequences + withheld);
        // A scan has nobody to ask for the value of what only looks like a secret.
        static const Regex variable(R"(\$\{env:APP_\w*\})");
        for (size_t own = m_recording.preamble.size(); m_recording.kind == Recording::Kind::Scan;) {
            const auto found = variable.find(std::string_view(text).substr(own));
            if (!found)
                break;
            text.replace(text.find(*found, own), found->size(), "sample");
        }
        return text;
    }

    std::string contents() const
    {
        const auto routes =
            std::ranges::count_if(m_written, [](const Block& each) { return !each.withheld && each.heading.empty(); });
        const auto sequences = std::ssize(m_written) - routes - withheldCount();
        std::string text = counted(routes, "route");
        if (sequences > 0)
            text += (m_login ? ", " : " and ") + counted(sequences, "sequence");
        return text + (m_login ? " and a login" : "");
    }

    std::map<std::string, std::string> secrets() const { return m_secrets.valuesIn(m_recording.calls); }
    int64_t withheldCount() const { return std::ranges::count(m_written, true, &Block::withheld); }

private:
    void chooseLogin()
    {
        const Call* login =
            m_recording.kind == Recording::Kind::Traffic ? findLogin(m_recording.calls, m_tracer) : nullptr;
        if (!login)
            return;
        m_redirectToLogin = findRedirectToLogin(m_recording.calls, *login);
        m_blocks.setLogin(*login, m_redirectToLogin);
        m_login = m_blocks.inLogin(*login) ? login : nullptr;
    }

    // By default, a redirect to any step of the login means logged out. The protected page is such a step here, so
    // the login page is named.
    std::string loggedOutLine() const
    {
        const auto destination =
            m_redirectToLogin ? destinationPattern(*m_redirectToLogin, m_site.contextPath) : std::nullopt;
        return destination ? "  @logged-out " + std::string(splitOnce(*destination, '?').first) + "\n" : "";
    }

    // The route's first call that succeeded, if possible after the login.
    const Call* representativeOf(const Route& route) const
    {
        return std::ranges::max(route, {}, [this](const Call* call) {
            return std::tuple(!call->unwanted, succeeded(*call), m_login && call > m_login,
                              !call->response.body.empty());
        });
    }

    // One call for each of the busiest routes, in the order of the recording.
    std::vector<const Call*> representatives()
    {
        std::vector<std::pair<int64_t, const Call*>> ranked;
        for (const Route& route : m_routes) {
            if ((!m_login || &route != &m_steps.routeOf(*m_login)) && !std::ranges::all_of(route, &Call::unwanted))
                ranked.emplace_back(timesOf(route), representativeOf(route));
        }
        std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
        std::vector<const Call*> calls;
        for (const auto& [times, call] : ranked) {
            if (calls.size() < maxRoutes)
                calls.push_back(call);
            else
                m_recording.leftOut[reason::overLimit] += times;
        }
        std::ranges::sort(calls);
        return calls;
    }

    void writeRoutes()
    {
        std::vector<std::pair<const Call*, Chain>> chains;
        Chain sources;
        Chain writes;
        for (const Call* call : representatives()) {
            Chain chain = m_blocks.chainOf({call});
            if (chain.size() > BlockWriter::maxSteps) {
                m_recording.leftOut[reason::overLimit] += timesOf(m_steps.routeOf(*call));
                continue;
            }
            if (!call->withheld && call->method != "DELETE") // the search leaves a sequence that deletes as it is
                sources.insert(chain.begin(), std::prev(chain.end()));
            if (call->isWrite() && call->response.status != 0 && !call->response.headers.empty() && succeeded(*call))
                writes.insert(call);
            chains.emplace_back(call, std::move(chain));
        }
        for (const auto& [call, chain] : chains) {
            if (m_bytes > maxBlockBytes)
                m_recording.leftOut[reason::overLimit] += timesOf(m_steps.routeOf(*call));
            else if (chain.size() == 1 || !sources.contains(call)) // else a longer sequence includes it
                add(chain,
                    (call->method == "GET" || call->method == "POST" ? "" : call->method + " ")
                        + (m_recording.kind == Recording::Kind::Scan ? lastWordsOf(*call) : subjectOf(*call)));
        }
        // A write may need an earlier one without taking a value from it, as a checkout needs a full cart.
        if (const Chain all = m_blocks.chainOf(writes); writes.size() > 1 && all.size() <= BlockWriter::maxSteps)
            add(all, "writes in order");
        if (m_written.empty() && m_login) { // a login alone is no grammar
            m_written.push_back({"", {{"/", {}, {}}}});
            m_recording.notes.emplace_back("Only the login was recorded, so / stands in for the pages behind it.");
        } else if (!m_written.empty() && withheldCount() == std::ssize(m_written)) {
            m_written.push_back({"", {{"/", {}, {}}}});
            m_recording.notes.emplace_back("No request is harmless, so / stands in for them.");
        }
    }

    void add(const Chain& chain, const std::string& subject)
    {
        Block block = m_blocks.write(chain);
        // HTTP lets a client repeat a DELETE, and many applications fail on a row that has gone.
        if (const Call& last = **chain.rbegin();
            m_recording.kind == Recording::Kind::Scan && last.owned && last.method == "DELETE")
            block.steps.push_back(block.steps.back());
        const std::string text = block.text({});
        if (!m_texts.insert(text).second)
            return;
        m_bytes += text.size();
        std::string name = lowered(upperSnakeCase(subject));
        std::ranges::replace(name, '_', '-');
        if (chain.size() > 1)
            block.heading = "@sequence " + claimName(name.empty() ? "home" : name, m_sequenceNames);
        m_written.push_back(std::move(block));
    }

    // Those that every request outside the login has, and the cookies that the server will not set by itself.
    std::vector<std::string> sharedHeaders()
    {
        std::map<std::string, size_t> counts;
        size_t steps = 0;
        for (const Block& block : m_written) {
            for (const StepText& step : block.steps) {
                ++steps;
                for (const std::string& header : std::set(step.headers.begin(), step.headers.end()))
                    ++counts[header];
            }
        }
        std::vector<std::string> shared;
        for (const auto& [header, count] : counts) {
            if (count == steps && steps > 1 && !header.starts_with("Content-Type:"))
                shared.push_back(header);
        }
        if (const std::string cookies = ownCookies(); !cookies.empty())
            shared.push_back("Cookie: " + cookies);
        return shared;
    }

    std::string ownCookies()
    {
        static const Regex tracker("_ga(_.*)?|_gid|_gat.*|_gcl_.*|_fbp|__utm.|_pk_.*|_hj.*");
        static const Regex token(R"([\w.!*+~%:\[\]-]+)");
        std::set<std::string> seen = m_site.serverCookies;
        if (m_login)
            seen.insert("JSESSIONID"); // the recording began in a session, and the login will open its own
        std::vector<std::string> cookies;
        std::set<std::string> variables;
        int64_t dropped = 0;
        for (const Call& call : m_recording.calls) {
            for (const auto& [name, value] : call.cookies) {
                if (!seen.insert(name).second)
                    continue;
                if (tracker.matchesWhole(name) || !token.matchesWhole(name))
                    ++dropped;
                else
                    cookies.push_back(
                        name + "=${env:" + claimName(RecordedSecrets::variableFor("cookie " + name), variables) + "}");
            }
        }
        if (dropped > 0)
            m_recording.notes.push_back("Left out " + counted(dropped, "cookie") + " of trackers or with odd names.");
        return joined(cookies, "; ");
    }

    Recording& m_recording;
    const Site& m_site;
    std::vector<Route> m_routes;
    RecordedSecrets m_secrets;
    ValueTracer m_tracer;
    DraftRules m_rules;
    StepWriter m_steps;
    BlockWriter m_blocks;
    const Call* m_login = nullptr;
    const Call* m_redirectToLogin = nullptr;
    std::vector<Block> m_written;
    std::set<std::string> m_texts;
    std::set<std::string> m_sequenceNames;
    size_t m_bytes = 0;
};

} // namespace

Result<Draft> draftGrammar(Recording recording, const ImportOptions& options)
{
    if (recording.kind == Recording::Kind::Description)
        chainOperations(recording.calls);
    const Site site = filterCalls(recording, options);
    dropCallsWithoutSources(recording.calls);
    if (recording.calls.empty())
        return Problem{ExitCode::BadInput,
                       recording.leftOut.empty() ? "it holds no requests"
                                                 : "no request is left after leaving out " + leftOutText(recording)};
    if (recording.kind == Recording::Kind::Traffic)
        markPasswordInputs(recording.calls);
    else
        withholdDestructiveCalls(recording.calls);
    Drafter drafter(recording, site);
    const std::string body = drafter.write();
    const ParsedGrammar parsed = parseGrammarSources({body, recording.valueFiles});
    if (body.size() > maxGrammarBytes / 2)
        return Problem{ExitCode::BadInput, "the draft would be too large for a grammar; import a part of it"};
    if (parsed.hasErrors())
        return Problem{ExitCode::Untrustworthy,
                       "the draft does not parse, which is a fault of Basquin's: "
                           + diagnosticsText("draft", parsed.diagnostics)};

    int64_t requests = 0;
    for (const Call& call : recording.calls)
        requests += call.times;
    const auto variables = environmentNames(parsed.grammar);
    Draft draft{
        "", "", {}, {variables.begin(), variables.end()}, site.allOrigins, drafter.withheldCount(), drafter.secrets()};
    draft.summary =
        "Drafted " + drafter.contents() + " from " + counted(requests, "request") + " in " + recording.source + ".";
    // The port of a Tomcat that was launched for a crawl means nothing afterwards.
    const bool wasLaunched =
        recording.launched || recording.kind == Recording::Kind::Crawl || recording.kind == Recording::Kind::Scan;
    if (const std::string base = (wasLaunched ? "" : site.origin) + site.contextPath; !base.empty())
        draft.notes.push_back("Paths are relative to " + base + ".");
    if (!recording.leftOut.empty())
        draft.notes.push_back("Left out " + leftOutText(recording) + ".");
    if (drafter.withheldCount() > 0)
        draft.notes.push_back("Left " + counted(drafter.withheldCount(), "request")
                              + " that may delete or overwrite data as commented lines at the end.");
    if (!variables.empty())
        draft.notes.push_back("Secrets and variables are not written here. Set " + joined(draft.environment, ", ")
                              + " in the environment.");
    draft.notes.insert(draft.notes.end(), recording.notes.begin(), recording.notes.end());

    draft.text = comment(draft.summary);
    for (const std::string& note : draft.notes)
        draft.text += comment(note);
    draft.text += body;
    return draft;
}

} // namespace basquin::importing
