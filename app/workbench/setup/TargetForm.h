#pragma once

#include "project/Setting.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace basquin::ui {

class SettingFields;

// What to test: the demo, a WAR that we launch, or a server that is running. It shows the fields of the chosen one.
class TargetForm : public QWidget {
    Q_OBJECT

public:
    enum class Source { Demo, War, Url };

    explicit TargetForm(SettingFields& fields);

    Source source() const;
    void setDemoFixed(bool fixed);
    // Their fields do not count.
    std::set<Setting::Section> hiddenSections() const;
    // As far as it is filled in.
    TargetSettings chosen() const;
    // The problem says what is still to fill in.
    Result<TargetSettings> settings() const;

    // Picks the source that suits the target, and returns what is left for the fields to show.
    TargetSettings choose(const TargetSettings& target);
    // Whether the source or the demo's version has changed since then, or since markSaved().
    bool isSwitched() const;
    void markSaved();

signals:
    void changed();
    // By the user.
    void sourceChosen(basquin::ui::TargetForm::Source source);

private:
    QWidget* makeDemoFields();
    QWidget* makeWarFields();
    QWidget* makeUrlFields();

    SettingFields& m_fields;
    QComboBox* m_source;
    QCheckBox* m_fixed;
    std::pair<Source, bool> m_saved;
};

} // namespace basquin::ui
