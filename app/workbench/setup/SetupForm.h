#pragma once

#include "project/Project.h"
#include "setup/TargetForm.h"

namespace basquin::ui {

// A project's settings. The usual ones are placed by hand, and every other row of the table that has a key appears
// under More in the card of its section.
class SetupForm : public QWidget {
    Q_OBJECT

public:
    SetupForm();

    TargetForm& target() const { return *m_target; }
    // As it was given or saved, so its paths are right whatever the fields hold.
    const Project& base() const { return m_base; }
    // It need not have a target yet. The problem names a field to correct.
    Result<Project> project() const;
    // The problem says what is still to fill in.
    Result<CampaignSettings> settings(CampaignMode mode = CampaignMode::Explore) const;
    // Whether a field differs from the base. The choice of target is not counted.
    bool isEdited() const;

    std::vector<std::string> sources() const;
    void addSource(const std::string& path);
    void setProject(const Project& project);
    // It becomes the base, and the fields stay as they are.
    void markSaved(const Project& project);

signals:
    void changed();

private:
    QWidget* makeBudgets();
    QWidget* makeExplore();
    QWidget* makeLoad();

    Project m_base;
    SettingFields* m_fields;
    TargetForm* m_target;
};

} // namespace basquin::ui
