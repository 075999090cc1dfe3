#pragma once

#include "project/Project.h"
#include "setup/TargetForm.h"

namespace basquin::ui {

class BudgetForm;

// A project's settings. What it has no field for, and what the user has not edited, stays exactly as it was given.
class SetupForm : public QWidget {
    Q_OBJECT

public:
    SetupForm();

    TargetForm& target() const { return *m_target; }
    // Its paths are right whatever the fields hold.
    const Project& base() const { return m_project; }
    // The problem says what is still to fill in.
    Result<Project> project() const;
    Result<CampaignSettings> settings(CampaignMode mode = CampaignMode::Explore) const;

    void setProject(const Project& project);
    // JVM options and the environment are not stored with a campaign, so they stay as typed.
    void restore(TargetSettings target, const Policy& policy, uint64_t seed);

signals:
    void changed();

private:
    struct Number;

    QWidget* makeNumbers(const std::vector<Number>& numbers);

    Project m_project;
    TargetForm* m_target = new TargetForm;
    BudgetForm* m_budgets;
    std::vector<std::function<void()>> m_showNumbers;
};

} // namespace basquin::ui
