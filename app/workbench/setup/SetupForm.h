#pragma once

#include "campaign/Campaign.h"
#include "setup/TargetForm.h"

class QSpinBox;

namespace basquin::ui {

class BudgetForm;

// All of a campaign's settings but its grammar and its folder.
class SetupForm : public QWidget {
    Q_OBJECT

public:
    SetupForm();

    TargetForm& target() const { return *m_target; }
    Result<CampaignSettings> settings() const;
    void restore(const TargetSettings& target, const Policy& policy, uint64_t seed);

signals:
    void changed();

private:
    TargetForm* m_target = new TargetForm;
    BudgetForm* m_budgets;
    QSpinBox* m_seconds;
    QSpinBox* m_seed;
};

} // namespace basquin::ui
