#pragma once

#include "grammar/Renderer.h"

#include <QString>

class QWidget;

namespace basquin {
struct TargetSettings;
}

namespace basquin::ui {

bool isRemote(const std::string& url);
// Empty unless the URL is plain HTTP to another machine.
QString plainHttpWarning(const std::string& url);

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
    // They are asked for again, so that a mistyped password can be put right.
    void doubtAnswers() { m_trusted.clear(); }

private:
    QWidget* m_window;
    std::set<std::string> m_allowedOrigins;
    Environment m_supplied;
    std::set<std::string> m_trusted;
};

} // namespace basquin::ui
