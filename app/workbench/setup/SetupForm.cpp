#include "setup/SetupForm.h"

#include "setup/BudgetForm.h"
#include "setup/FieldLabel.h"
#include "widgets/Card.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QDoubleSpinBox>
#include <QFormLayout>

namespace basquin::ui {

// One numeric setting, and how it is read from and written to the project.
struct SetupForm::Number {
    QString label;
    QString name; // where the label alone would be ambiguous
    QString unit;
    QString explanation;
    std::function<double()> read;
    std::function<void(double)> write;
    double least = 0;
    double most = 7 * 24 * 3600;
    QString atLeast; // what the least value means
    int decimals = 0;
};

namespace {

std::function<double()> secondsIn(const Duration& duration)
{
    return [&duration] { return secondsOf(duration); };
}

std::function<void(double)> secondsInto(Duration& duration)
{
    return [&duration](double seconds) { duration = fromSeconds(seconds); };
}

Card* makeSection(const QString& title, const QString& hint, QWidget* content)
{
    auto* card = new Card;
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 12, 14, 14);
    column->addWidget(makeHeading(title));
    column->addWidget(makeHint(hint));
    column->addSpacing(2);
    column->addWidget(content);
    column->addStretch(1);
    return card;
}

} // namespace

SetupForm::SetupForm()
    : m_budgets(new BudgetForm)
{
    CampaignSettings& explore = m_project.explore;
    LoadPlan& plan = m_project.load.plan;
    const auto duration = [](CampaignSettings& settings, const QString& name, const QString& explanation) {
        return Number{tr("Duration"),
                      name,
                      " s",
                      explanation,
                      [&settings] { return secondsOf(settings.duration.value_or(Duration())); },
                      [&settings](double seconds) {
                          settings.duration = seconds > 0 ? std::optional(fromSeconds(seconds)) : std::nullopt;
                      },
                      0,
                      7 * 24 * 3600,
                      tr("No limit")};
    };
    const auto share = [](const QString& label, const QString& explanation, double& value) {
        return Number{label,
                      {},
                      " %",
                      explanation,
                      [&value] { return 100 * value; },
                      [&value](double percent) { value = percent / 100; },
                      0,
                      100,
                      {},
                      1};
    };
    QWidget* exploring =
        makeNumbers({duration(explore, {}, tr("How long to explore. Findings are confirmed after that.")),
                     {tr("Triage"),
                      {},
                      " s",
                      tr("The most time for confirming and minimising findings."),
                      secondsIn(explore.triage),
                      secondsInto(explore.triage)},
                     {tr("Time-out"),
                      {},
                      " s",
                      tr("When a request is called hung."),
                      secondsIn(explore.timeout),
                      secondsInto(explore.timeout),
                      1},
                     {tr("Seed"),
                      {},
                      {},
                      tr("Another seed tries other values."),
                      [&] { return static_cast<double>(explore.seed); },
                      [&](double seed) { explore.seed = static_cast<uint64_t>(seed); },
                      0,
                      2e9}});
    QWidget* loading =
        makeNumbers({duration(m_project.load, tr("Load duration"), tr("How long to send load, after the warm-up.")),
                     {tr("Users"),
                      {},
                      {},
                      tr("Each has a connection and a cookie jar. With a rate, the most in flight."),
                      [&] { return plan.users(); },
                      [&](double users) { plan.concurrency = static_cast<int>(users); },
                      1,
                      50'000},
                     {tr("Rate"),
                      {},
                      tr(" a second"),
                      tr("Requests a second, however slowly they are answered."),
                      [&] { return plan.rate.value_or(0); },
                      [&](double rate) {
                          plan.concurrency = plan.users(); // its default depends on the rate
                          plan.rate = rate > 0 ? std::optional(rate) : std::nullopt;
                      },
                      0,
                      1e7,
                      tr("As fast as answered")},
                     {tr("Ramp"),
                      {},
                      " s",
                      tr("The time to reach the full number of users, or rate."),
                      secondsIn(plan.ramp),
                      secondsInto(plan.ramp)},
                     {tr("Warm-up"),
                      {},
                      " s",
                      tr("Time before the figures begin."),
                      secondsIn(plan.warmUp),
                      secondsInto(plan.warmUp)},
                     share(tr("Errors allowed"), tr("The share of requests that may fail or get 5xx."),
                           m_project.load.thresholds.errorShare),
                     share(tr("Refusals allowed"), tr("The share of a route’s writes that may be refused."),
                           m_project.load.thresholds.refusedShare)});

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(10);
    grid->addWidget(makeSection(tr("Target"), tr("The application is never changed."), m_target), 0, 0);
    grid->addWidget(makeSection(tr("Budgets per request"),
                                tr("Under load, the latency budget is for each route’s p99."), m_budgets),
                    1, 0);
    grid->addWidget(
        makeSection(tr("Load"), tr("Many requests at once, for the faults that only concurrency shows."), loading), 0,
        1);
    grid->addWidget(
        makeSection(tr("Explore"), tr("One measured request at a time. Load shares all but the duration."), exploring),
        1, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(2, 1);
    connect(m_target, &TargetForm::changed, this, &SetupForm::changed);
    connect(m_budgets, &BudgetForm::changed, this, &SetupForm::changed);
}

QWidget* SetupForm::makeNumbers(const std::vector<Number>& numbers)
{
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins(0, 0, 0, 0);
    for (const Number& number : numbers) {
        auto* box = new QDoubleSpinBox;
        box->setAccessibleName(number.name.isEmpty() ? number.label : number.name);
        box->setDecimals(number.decimals);
        box->setRange(number.least, number.most);
        box->setSuffix(number.unit);
        box->setSpecialValueText(number.atLeast);
        box->setAlignment(Qt::AlignRight);
        box->setToolTip(plainToolTip(number.explanation));
        form->addRow(makeFieldLabel(number.label), box);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, write = number.write](double value) {
            write(value);
            emit changed();
        });
        m_showNumbers.emplace_back([box, read = number.read] {
            const QSignalBlocker notAnEdit(box);
            box->setValue(read());
        });
    }
    return fields;
}

Result<Project> SetupForm::project() const
{
    const auto target = m_target->settings();
    if (!target)
        return target.problem();
    Project project = m_project;
    CampaignSettings& explore = project.explore;
    explore.target = project.load.target = *target;
    explore.policy = project.load.policy = m_budgets->policy();
    std::tie(project.load.seed, project.load.timeout, project.load.triage) =
        std::tie(explore.seed, explore.timeout, explore.triage);
    project.load.mode = CampaignMode::Load;
    return project;
}

Result<CampaignSettings> SetupForm::settings(CampaignMode mode) const
{
    const auto all = project();
    if (!all)
        return all.problem();
    return mode == CampaignMode::Load ? all->load : all->explore;
}

void SetupForm::setProject(const Project& project)
{
    m_project = project;
    m_target->setSettings(project.explore.target);
    m_budgets->setPolicy(project.explore.policy);
    for (const auto& show : m_showNumbers)
        show();
    emit changed();
}

void SetupForm::restore(TargetSettings target, const Policy& policy, uint64_t seed)
{
    if (const auto typed = m_target->settings(); typed && typed->tomcat.application == target.tomcat.application)
        target.tomcat.java = typed->tomcat.java;
    Project project = m_project;
    std::tie(project.explore.target, project.explore.policy, project.explore.seed) = std::tie(target, policy, seed);
    setProject(project);
}

} // namespace basquin::ui
