#pragma once

#include "grammar/Renderer.h"
#include "http/Origin.h"

#include <QString>

class QWidget;

namespace basquin {
struct TargetSettings;
}

namespace basquin::ui {

// Those of its addresses that are not this machine, without their paths.
std::vector<Origin> remoteOrigins(const TargetSettings& target);
// Empty unless one is plain HTTP.
QString plainHttpWarning(const std::vector<Origin>& remote);

// What the user must allow or supply before traffic is sent. Answers last while the window is open, and only in memory.
class Consent {
public:
    explicit Consent(QWidget* window)
        : m_window(window)
    {
    }

    // Asks once for each origin that is not this machine, and sets allowRemote.
    bool allow(TargetSettings& target);
    // Values for those of the variables that the process lacks. Empty if the user cancelled.
    std::optional<Environment> supply(const std::set<std::string>& names);
    // Values that the user has just typed elsewhere, which need not be asked for.
    void remember(const std::map<std::string, std::string>& values);
    // They are asked for again, so that a mistyped password can be put right.
    void doubtAnswers() { m_trusted.clear(); }
    // One application's password must not go to the next.
    void forgetAnswers()
    {
        doubtAnswers();
        m_supplied.clear();
    }

private:
    QWidget* m_window;
    std::set<std::string> m_allowedOrigins;
    Environment m_supplied;
    std::set<std::string> m_trusted;
};

} // namespace basquin::ui
