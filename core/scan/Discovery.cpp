#include "scan/Discovery.h"

#include "import/Drafting.h"
#include "scan/DescribedRoutes.h"
#include "scan/Flows.h"
#include "scan/ScanLogin.h"

namespace basquin::scanning {
namespace {

constexpr size_t pathsNamed = 8;

class Discovery {
public:
    Discovery(Target& target, const Visitor::Limits& limits, const DiscoveryOptions& options)
        : m_options(options)
        , m_start(target.now())
        , m_end(limits.end)
        , m_visitor(target, limits)
        , m_values(options.seed)
        , m_described(m_visitor, m_values)
        , m_walk(m_visitor, options.mayWrite)
    {
        m_result.warnings = m_described.notes();
    }

    Result<Discovered> run()
    {
        // Each part has its share of the time, and what the earlier ones have left.
        allow(0.4);
        m_walk.offer(m_visitor.basePath() + "/");
        m_walk.walk();
        for (const std::string& target : m_described.plainReads()) {
            if (!m_walk.hasSeen(target))
                m_unlinked.insert(target);
            m_walk.offer(target);
        }
        allow(0.5);
        m_walk.walk();
        allow(0.7);
        if (auto problem = enter())
            return *problem;
        Flows flows(m_visitor, m_walk, m_values, !m_login.text.empty());
        // Registering may change who is logged in, so what the first user has written is looked at before it.
        for (const bool registering : {false, true}) {
            const size_t sentBefore = flows.calls().size();
            allow(registering ? 0.92 : 0.83);
            if (m_options.mayWrite)
                flows.followAll(registering);
            allow(registering ? 0.95 : 0.88);
            if (flows.calls().size() > sentBefore)
                m_walk.walkAgain();
        }
        allow(1);
        gather(flows);
        return draft();
    }

private:
    void allow(double share) { m_visitor.endAt(m_start + fromSeconds(secondsOf(m_end - m_start) * share)); }

    std::optional<Problem> enter()
    {
        const bool hasAccount = bool(readEnvironment({userVariable, passwordVariable}, m_options.environment));
        if (m_options.withLogin)
            m_login = {loginLinesOf(*m_options.withLogin), m_options.withLogin->sources.valueFiles};
        if (m_login.text.empty() && hasAccount)
            m_login.text = loginLinesFor(m_visitor, m_walk);
        if (m_login.text.empty()) {
            warnOfLogin(hasAccount);
            return std::nullopt;
        }
        if (auto problem = logIn(m_visitor, m_login, m_options.environment))
            return problem;
        m_walk.walkAgain();
        return std::nullopt;
    }

    void warnOfLogin(bool hasAccount)
    {
        const auto& guarded = m_visitor.guardedPaths();
        const bool hasForm =
            std::ranges::any_of(m_walk.changes(), [](const auto& each) { return each.control.isLogin(); });
        std::vector<std::string> paths(guarded.begin(), guarded.end());
        paths.resize(std::min(paths.size(), pathsNamed));
        const std::string what = guarded.empty()
            ? "The application has a login, and what lies behind it was not scanned."
            : counted(std::ssize(guarded), "path") + " asked for a login: " + joined(paths, ", ")
                + (guarded.size() > paths.size() ? " and more." : ".");
        if (hasAccount)
            m_result.warnings.push_back((guarded.empty() ? "" : what + " ")
                                        + "No login form was found, and nothing asked for Basic, so " + userVariable
                                        + " was not used. Give a grammar with a @login.");
        else if (hasForm || !guarded.empty())
            m_result.warnings.push_back(what + " Set " + userVariable + " and " + passwordVariable + " to get in.");
    }

    void gather(const Flows& flows)
    {
        std::vector<Call>& calls = m_recording.calls;
        for (const Call& read : m_walk.reads()) {
            // A fragment of a page fails when it is asked for alone, which no user does.
            const bool isFragment =
                m_unlinked.contains(read.target) && contains(read.path(), ".jsp") && read.response.status >= 500;
            if (read.withheld)
                ++m_recording.leftOut["for leading to management, a logout or a deletion"];
            else if (read.response.status == 405)
                ++m_recording.leftOut["for paths that take no GET"];
            else if (read.response.status == 404 || isFragment)
                ++m_recording.leftOut[isFragment ? "for JSPs that no page links to, and that fail alone"
                                                 : importing::reason::notFound];
            else
                calls.push_back(read);
        }
        for (const Call& call : flows.calls())
            calls.emplace_back(call).response = {};
        std::set<std::string> shapes;
        for (const SiteWalk::Noted& noted : m_walk.changes()) {
            const Control& control = noted.control;
            if (flows.hasUsed(control.call) || control.isLogin() || control.targetCapture
                || !shapes.insert(shapeOfCall(control.call)).second)
                continue;
            Call& call = calls.emplace_back(control.call);
            call.withheld = true;
            for (Field& field : call.fields) { // what the form showed is the application's data, or a token
                if (field.place == Field::Place::Form && !field.fixed)
                    field = {field.place, field.name, field.before, "", "", true};
            }
        }
        std::vector<Call> known = m_walk.reads();
        known.insert(known.end(), calls.begin(), calls.end());
        for (Call& call : m_described.callsBeside(known, m_options.mayWrite))
            calls.push_back(std::move(call));
        if (const auto account = readEnvironment({passwordVariable}, m_options.environment)) {
            std::erase_if(calls, [&password = account->begin()->second](const Call& call) {
                const auto isPassword = [&](const Field& field) {
                    return field.place != Field::Place::Segment && field.value == password;
                };
                return !password.empty() && std::ranges::any_of(call.fields, isPassword);
            });
        }
    }

    Result<Discovered> draft()
    {
        const auto isSent = [](const Call& call) { return !call.withheld; };
        if (std::ranges::none_of(m_recording.calls, isSent))
            return Problem{ExitCode::Untrustworthy,
                           "no route was found at " + m_visitor.target().facts().origin.url()
                               + "; check its context path, or write a grammar"};
        if (m_walk.unvisited() > 0)
            m_result.warnings.push_back("There was no time to follow " + counted(m_walk.unvisited(), "link")
                                        + ". They are sent, but what they lead to is not; a longer scan finds more.");
        if (!m_options.mayWrite)
            m_result.warnings.emplace_back(
                "The application is on another machine, so the scan only read. --beyond-grammar lets it write.");
        m_recording.source = "a scan, for which the application described " + counted(m_described.count(), "route");
        m_recording.notes = m_result.warnings;
        m_recording.preamble = m_login.text;
        m_recording.valueFiles = m_login.valueFiles;
        const Call root = m_visitor.callTo("GET", "/");
        auto draft = importing::draftGrammar(std::move(m_recording), {root.origin, m_visitor.basePath()});
        if (!draft)
            return draft.problem();
        if (draft->withheld > 0)
            m_result.warnings.push_back("Not sent: " + counted(draft->withheld, "request")
                                        + " that may change or delete what the scan did not create. They are the "
                                          "commented lines of discovered.grammar.");
        m_result.grammar = {std::move(draft->text), m_login.valueFiles};
        return m_result;
    }

    const DiscoveryOptions& m_options;
    Instant m_start;
    Instant m_end;
    Visitor m_visitor;
    MadeUpValues m_values;
    DescribedRoutes m_described;
    SiteWalk m_walk;
    std::set<std::string> m_unlinked;
    GrammarSources m_login;
    importing::Recording m_recording{"", importing::Recording::Kind::Scan};
    Discovered m_result;
};

} // namespace

Result<Discovered> discover(Target& target, const Visitor::Limits& limits, const DiscoveryOptions& options)
{
    return Discovery(target, limits, options).run();
}

} // namespace basquin::scanning
