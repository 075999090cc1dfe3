#pragma once

#include "import/Pages.h"
#include "scan/Visitor.h"

namespace basquin::scanning {

// A link, or one button of a form.
struct Control {
    Call call;
    std::string label;
    bool isForm = false;
    bool prefilled = false; // it shows values to edit
    bool hasInputs = false;
    int passwords = 0;
    std::string selector; // of its form, as a capture names it; empty if it has none
    std::optional<std::string> targetCapture; // gives the target, which holds a token
    std::set<std::string> hidden; // its hidden fields' names

    bool destroys() const { return call.withheld; }
    bool isLogin() const;
};

// Those of a page that stay within the application, and are not assets, management or a logout.
std::vector<Control> controlsOf(const Visitor& visitor, const Call& landing);
// The same for two calls that differ only in digits and in the values of their fields.
std::string shapeOfCall(const Call& call);

// Follows the links and searches that only read, and notes the controls that do more.
class SiteWalk {
public:
    struct Noted {
        Control control;
        std::string page; // the target that showed it
    };

    SiteWalk(Visitor& visitor, bool mayWrite)
        : m_visitor(visitor)
        , m_mayWrite(mayWrite)
    {
    }

    void offer(const std::string& target);
    void walk();
    // Fetches a page of each shape again, as after a login or some writes, and walks what is new on them.
    void walkAgain();

    bool hasSeen(const std::string& target) const { return m_seen.contains(target); }
    bool hasSeenShape(const Call& call) const { return m_shapes.contains(shapeOfCall(call)); }
    // Without their responses' bodies. Those that there was no time for have no status.
    const std::vector<Call>& reads() const { return m_reads; }
    const std::vector<Noted>& changes() const { return m_changes; }
    int64_t unvisited() const { return std::ssize(m_waiting); }

private:
    void offer(Call call, int depth);
    void visit(size_t read, int depth);
    void note(Control control, const std::string& page, int depth);

    Visitor& m_visitor;
    bool m_mayWrite;
    std::vector<Call> m_reads;
    std::vector<Noted> m_changes;
    std::set<std::tuple<int, int, size_t>> m_waiting; // rank within its shape, depth, and place in m_reads
    std::set<std::string> m_seen;
    std::map<std::string, int> m_shapes;
    std::vector<size_t> m_firstOfShape;
};

} // namespace basquin::scanning
