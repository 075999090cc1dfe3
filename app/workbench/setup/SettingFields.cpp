#include "setup/SettingFields.h"

#include "project/SettingsTable.h"
#include "setup/FieldLabel.h"
#include "widgets/PlainText.h"

#include <QFormLayout>
#include <QToolButton>

namespace basquin::ui {

QWidget* SettingFields::make(std::string_view key)
{
    const Setting* setting = findSetting(key);
    if (!setting || m_fields.contains(setting))
        qFatal("%s is no setting, or has a field already", qPrintable(qt(key)));
    return (m_fields[setting] = makeSettingField(*setting, [this, setting] { take(*setting); })).widget;
}

QWidget* SettingFields::addRow(QFormLayout& form, std::string_view key)
{
    QWidget* field = make(key);
    const bool hasOwnLabel = findSetting(key)->type.form == ValueType::Form::Switch;
    form.addRow(makeFieldLabel(hasOwnLabel ? QString() : field->accessibleName()), field);
    return field;
}

QWidget* SettingFields::makeRest(const QString& title, const std::set<Setting::Section>& sections, int columns)
{
    auto* body = new QWidget;
    auto* row = new QHBoxLayout(body);
    row->setContentsMargins(0, 0, 0, 0);
    std::vector<QFormLayout*> forms;
    for (int i = 0; i < columns; ++i) {
        if (i > 0)
            row->addSpacing(16);
        row->addLayout(forms.emplace_back(new QFormLayout), 1);
    }
    std::vector<const Setting*> rest;
    for (const Setting& setting : allSettings()) {
        if (!setting.key.empty() && sections.contains(setting.section) && !m_fields.contains(&setting))
            rest.push_back(&setting);
    }
    for (size_t i = 0; i < rest.size(); ++i)
        addRow(*forms.at(i * forms.size() / rest.size()), rest[i]->key);

    auto* toggle = new QToolButton;
    toggle->setText(title);
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggle->setIconSize({10, 10});
    toggle->setAutoRaise(true);
    const auto setOpen = [toggle, body](bool open) {
        toggle->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
        body->setVisible(open);
    };
    connect(toggle, &QToolButton::clicked, body, [=] { setOpen(body->isHidden()); });
    connect(this, &SettingFields::replaced, body, [=, this] {
        setOpen(std::ranges::any_of(
            rest, [this](const Setting* setting) { return m_project.valueOf(*setting) != setting->defaultValue(); }));
    });

    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(toggle);
    column->addWidget(body);
    if (rest.empty())
        whole->hide();
    return whole;
}

void SettingFields::setProject(const Project& project)
{
    m_project = m_saved = project;
    m_problems.clear();
    m_displaying = true;
    for (const auto& [setting, field] : m_fields)
        field.display(project.valueOf(*setting));
    m_displaying = false;
    emit replaced();
    emit changed();
}

void SettingFields::enter(std::string_view key, const Json& value)
{
    m_fields.at(findSetting(key)).display(value);
}

std::optional<Problem> SettingFields::problem(const std::set<Setting::Section>& ignored) const
{
    for (const auto& [setting, problem] : m_problems) {
        if (!ignored.contains(setting->section))
            return Problem{problem.code, "correct the field " + setting->label + ": " + problem.message};
    }
    return std::nullopt;
}

bool SettingFields::isEdited() const
{
    return !m_problems.empty() || std::ranges::any_of(m_fields, [this](const auto& field) {
        return m_project.valueOf(*field.first) != m_saved.valueOf(*field.first);
    });
}

void SettingFields::take(const Setting& setting)
{
    if (m_displaying)
        return;
    m_problems.erase(&setting);
    if (const auto value = m_fields.at(&setting).read())
        m_project.set(setting, *value);
    else
        m_problems[&setting] = value.problem();
    emit changed();
}

} // namespace basquin::ui
