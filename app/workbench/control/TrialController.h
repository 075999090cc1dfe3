#pragma once

#include "control/Workspace.h"
#include "trial/Trial.h"

namespace basquin::ui {

// Fires what is under the editor's cursor, and writes chosen captures back into the grammar.
class TrialController : public QObject {
public:
    explicit TrialController(Workspace& workspace);

private:
    void fire(bool again);
    void addCapture(const Step& step, const CaptureOffer& offer);

    Workspace& m_workspace;
    uint64_t m_seed = 0;
    std::string m_entry; // the last one fired
    Environment m_secrets;
};

} // namespace basquin::ui
