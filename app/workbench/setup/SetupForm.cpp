#include "setup/SetupForm.h"

#include "setup/FieldLabel.h"
#include "setup/SettingFields.h"
#include "widgets/Card.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QFormLayout>

namespace basquin::ui {
namespace {

using Group = Setting::Section;

Card* makeSection(const QString& title, const QString& hint, QWidget* content)
{
    auto* card = new Card;
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 12, 14, 14);
    column->addWidget(makeHeading(title));
    column->addWidget(makeHint(hint));
    column->addSpacing(2);
    column->addWidget(content);
    return card;
}

} // namespace

SetupForm::SetupForm()
    : m_fields(new SettingFields(this))
    , m_target(new TargetForm(*m_fields))
{
    auto* left = new QVBoxLayout;
    auto* right = new QVBoxLayout;
    // Load comes before the budgets, so that it can place two of theirs.
    Card* load =
        makeSection(tr("Load"), tr("Many requests at once, for the faults that only concurrency shows."), makeLoad());
    left->addWidget(
        makeSection(tr("Target"), tr("Its code needs no change. Use a copy whose data you can lose."), m_target));
    left->addWidget(makeSection(tr("Budgets per request"),
                                tr("An empty field has its default. Under load, latency is each route’s p99."),
                                makeBudgets()));
    right->addWidget(makeSection(tr("Explore"),
                                 tr("One measured request at a time. Load shares the triage, time-out and seed."),
                                 makeExplore()));
    right->addWidget(load);

    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(0, 0, 0, 0);
    columns->setSpacing(10);
    for (QVBoxLayout* column : {left, right}) {
        column->addStretch(1);
        columns->addLayout(column, 1);
    }
    connect(m_fields, &SettingFields::changed, this, &SetupForm::changed);
    connect(m_target, &TargetForm::changed, this, &SetupForm::changed);
    setProject({});
}

QWidget* SetupForm::makeBudgets()
{
    auto* fields = new QWidget;
    QFormLayout* form = makeFieldRows(fields);
    for (const auto& [key, kind] : {std::pair("budgets.latencyMs", Kind::Latency),
                                    {"budgets.heapKb", Kind::Heap},
                                    {"budgets.threads", Kind::ThreadLeak}}) {
        QWidget* limit = m_fields->make(key);
        QWidget* mode = m_fields->make("modes." + std::string(nameOf(kind)));
        mode->setAccessibleName(tr("%1 mode").arg(limit->accessibleName()));
        auto* row = new QHBoxLayout;
        row->addWidget(limit, 1);
        row->addWidget(mode);
        row->addStretch();
        form->addRow(makeFieldLabel(limit->accessibleName()), row);
        connect(m_fields, &SettingFields::changed, limit,
                [this, limit, kind = kind] { limit->setEnabled(m_fields->project().explore.policy.watches(kind)); });
    }
    form->addRow(m_fields->makeRest(tr("More budgets"), {Group::Budgets}));
    form->addRow(m_fields->makeRest(tr("Other kinds of finding"), {Group::Kinds}, 2));
    return fields;
}

QWidget* SetupForm::makeExplore()
{
    auto* fields = new QWidget;
    QFormLayout* form = makeFieldRows(fields);
    for (const char* key : {"explore.durationSeconds", "triageSeconds", "timeoutSeconds", "seed"})
        m_fields->addRow(*form, key);
    m_fields->addRow(*form, "sources");
    form->addRow(m_fields->makeRest(tr("More"), {Group::Input, Group::Campaign, Group::Search, Group::Fleet}));
    return fields;
}

QWidget* SetupForm::makeLoad()
{
    auto* fields = new QWidget;
    QFormLayout* form = makeFieldRows(fields);
    m_fields->addRow(*form, "load.durationSeconds")->setAccessibleName(tr("Load duration"));
    for (const char* key : {"load.concurrency", "load.rate", "load.rampSeconds", "load.warmupSeconds",
                            "load.maxErrorShare", "load.maxRefusedShare"})
        m_fields->addRow(*form, key);
    form->addRow(m_fields->makeRest(tr("More"), {Group::Traffic, Group::Jacoco}));
    return fields;
}

Result<Project> SetupForm::project() const
{
    if (const auto problem = m_fields->problem(m_target->hiddenSections()))
        return *problem;
    Project project = m_base;
    project.explore = m_fields->project().explore;
    project.load = m_fields->project().load;
    project.explore.target = project.load.target = m_target->chosen();
    return project;
}

Result<CampaignSettings> SetupForm::settings(CampaignMode mode) const
{
    const auto target = m_target->settings();
    const auto all = target ? project() : target.problem();
    if (!all)
        return all.problem();
    return all->settingsFor(mode);
}

std::vector<std::string> SetupForm::sources() const
{
    return m_fields->project().explore.sources;
}

void SetupForm::addSource(const std::string& path)
{
    std::vector<std::string> all = sources();
    all.push_back(path);
    m_fields->enter("sources", all);
}

bool SetupForm::isEdited() const
{
    return m_fields->isEdited();
}

void SetupForm::setProject(const Project& project)
{
    Project shown = m_base = project;
    shown.explore.target = m_target->choose(project.explore.target);
    m_fields->setProject(shown);
}

void SetupForm::markSaved(const Project& project)
{
    m_base = project;
    m_fields->markSaved();
    m_target->markSaved();
}

} // namespace basquin::ui
