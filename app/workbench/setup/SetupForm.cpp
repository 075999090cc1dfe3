#include "setup/SetupForm.h"

#include "campaign/Demo.h"
#include "setup/BudgetForm.h"
#include "widgets/Label.h"

#include <QFormLayout>
#include <QSpinBox>

namespace basquin::ui {
namespace {

constexpr int usualSeconds = 30;
constexpr int maxSeconds = 7 * 24 * 3600;

Policy usualPolicy(TargetForm::Source source)
{
    if (source == TargetForm::Source::Demo)
        return demoSettings().policy;
    return {.latencyMs = 500, .heapKb = 16 * 1024};
}

} // namespace

SetupForm::SetupForm()
    : m_budgets(new BudgetForm)
    , m_seconds(new QSpinBox)
    , m_seed(new QSpinBox)
{
    m_seconds->setAccessibleName(tr("Duration"));
    m_seconds->setRange(1, maxSeconds);
    m_seconds->setSuffix(" s");
    m_seconds->setValue(usualSeconds);
    m_seconds->setToolTip(tr("How long to explore. Findings are confirmed after that."));
    m_seed->setAccessibleName(tr("Seed"));
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setValue(1);
    m_seed->setToolTip(tr("Another seed tries other values."));
    auto* run = new QWidget;
    auto* runForm = new QFormLayout(run);
    runForm->setContentsMargins(0, 0, 0, 0);
    for (QSpinBox* field : {m_seconds, m_seed}) {
        field->setAlignment(Qt::AlignRight);
        runForm->addRow(field->accessibleName(), field);
        connect(field, &QSpinBox::valueChanged, this, &SetupForm::changed);
    }

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    const QList<std::pair<QString, QWidget*>> sections{
        {tr("Target"), m_target}, {tr("Budgets per request"), m_budgets}, {tr("Campaign"), run}};
    for (const auto& [title, section] : sections) {
        layout->addWidget(makeHeading(title));
        layout->addWidget(section);
        layout->addSpacing(14);
    }
    layout->addStretch(1);
    // The two lower sections share one column of labels.
    const QList<QLabel*> labels = m_budgets->findChildren<QLabel*>() + run->findChildren<QLabel*>();
    int widest = 0;
    for (const QLabel* label : labels)
        widest = std::max(widest, label->sizeHint().width());
    for (QLabel* label : labels)
        label->setMinimumWidth(widest);

    const auto suggestBudgets = [this] { m_budgets->suggest(usualPolicy(m_target->source())); };
    suggestBudgets();
    connect(m_target, &TargetForm::sourceChanged, this, suggestBudgets);
    connect(m_target, &TargetForm::changed, this, &SetupForm::changed);
    connect(m_budgets, &BudgetForm::changed, this, &SetupForm::changed);
}

Result<CampaignSettings> SetupForm::settings() const
{
    const auto target = m_target->settings();
    if (!target)
        return target.problem();
    CampaignSettings settings;
    settings.target = *target;
    settings.policy = m_budgets->policy();
    settings.duration = std::chrono::seconds(m_seconds->value());
    settings.seed = static_cast<uint64_t>(m_seed->value());
    return settings;
}

void SetupForm::restore(const TargetSettings& target, const Policy& policy, uint64_t seed)
{
    m_target->setSettings(target);
    m_budgets->setPolicy(policy);
    if (std::in_range<int>(seed))
        m_seed->setValue(static_cast<int>(seed));
}

} // namespace basquin::ui
