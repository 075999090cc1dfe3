#pragma once

#include "control/Workspace.h"
#include "store/Baseline.h"

namespace basquin::ui {

// Makes reports and comparisons from campaign folders, off the GUI thread.
class ReportController : public QObject {
public:
    explicit ReportController(Workspace& workspace)
        : m_workspace(workspace)
    {
    }

    // Asks for the file and its format.
    void exportReport(const QString& folder, const Result<Baseline>& baseline);
    // The result is dropped unless `stillWanted` says otherwise by then.
    void compare(const QString& before, const QString& after, const std::function<bool()>& stillWanted);

private:
    Workspace& m_workspace;
    Background m_background;
};

} // namespace basquin::ui
