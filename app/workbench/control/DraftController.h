#pragma once

#include "control/Workspace.h"

namespace basquin::ui {

class DraftPreview;

// Brings an import or a recording into the editor.
class DraftController : public QObject {
public:
    explicit DraftController(Workspace& workspace);

    void importGrammar(const QString& path = {});
    void record();

private:
    // Set-up's, once the user has agreed to it and no trial is using it.
    Result<TargetSettings> freeTarget(const std::string& verb);
    void take(const DraftPreview& preview);

    Workspace& m_workspace;
};

} // namespace basquin::ui
