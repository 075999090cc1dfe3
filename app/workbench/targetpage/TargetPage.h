#pragma once

#include "results/ResultSection.h"

class QPlainTextEdit;

namespace basquin::ui {

class Panel;

// What is connected, what it can measure and how to fix what it cannot, over the log of a Tomcat that we launched.
class TargetPage : public ResultSection {
    Q_OBJECT

public:
    explicit TargetPage(const ShownCampaign& campaign);

    void refresh() override;
    void forget() override;

private:
    void refreshLog();

    StyledText* m_connection;
    StyledText* m_checks;
    QPlainTextEdit* m_log;
    Panel* m_logPanel;
    std::string m_shownLog;
};

} // namespace basquin::ui
