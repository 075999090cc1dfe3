#pragma once

#include "project/Project.h"
#include "setup/SettingField.h"

#include <QObject>

class QFormLayout;

namespace basquin::ui {

// A project, and the fields that edit it, for forms to place. A setting whose field is not touched stays exactly as it
// was given.
class SettingFields : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    // Each setting's field is made once, by its key.
    QWidget* make(std::string_view key);
    QWidget* addRow(QFormLayout& form, std::string_view key);
    // The settings of these sections that have no field yet, behind a button. It opens by itself when one is set.
    QWidget* makeRest(const QString& title, const std::set<Setting::Section>& sections, int columns = 1);

    const Project& project() const { return m_project; }
    void setProject(const Project& project);
    // As if the user had typed it.
    void enter(std::string_view key, const Json& value);
    // Of the first field whose text is not a value, outside those sections.
    std::optional<Problem> problem(const std::set<Setting::Section>& ignored) const;
    bool isEdited() const;
    void markSaved() { m_saved = m_project; }

signals:
    void changed();
    void replaced();

private:
    void take(const Setting& setting);

    Project m_project;
    Project m_saved;
    // The table's rows lie in one array, so these are in its order.
    std::map<const Setting*, SettingField> m_fields;
    std::map<const Setting*, Problem> m_problems;
    bool m_displaying = false;
};

} // namespace basquin::ui
