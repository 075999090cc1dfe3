#pragma once

#include "control/Workspace.h"
#include "trial/NextSteps.h"

namespace basquin::ui {

// Fires what is under the editor's cursor, and writes what its author makes of the response back into the grammar.
class TrialController : public QObject {
public:
    explicit TrialController(Workspace& workspace);

private:
    void fire(bool again);
    void display(const Result<std::shared_ptr<const Trial>>& trial);
    void addCapture(const Step& step, const CaptureOffer& offer);
    void addNextStep(const Step& step, const NextStep& next);
    void makeLogin(const Step& step);
    void declareSuccess(const Step& step, const std::string& condition);
    void sayChanged();

    Workspace& m_workspace;
    uint64_t m_seed = 0;
    std::string m_entry; // the last one fired
    Environment m_secrets;
    bool m_refusedForErrors = false;
};

} // namespace basquin::ui
