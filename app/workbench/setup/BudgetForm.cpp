#include "setup/BudgetForm.h"

#include "setup/FieldLabel.h"
#include "widgets/PlainText.h"

#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace basquin::ui {
namespace {

constexpr int maxBudget = 9'999'999;
constexpr int maxThreads = 1000;

} // namespace

BudgetForm::BudgetForm()
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setColumnStretch(1, 1);
    m_latency = addRow(Kind::Latency, tr("Latency"), " ms", tr("How long the server may spend on one request."));
    m_heap = addRow(Kind::Heap, tr("Heap"), " KB", tr("How much one request may allocate."));
    m_threads =
        addRow(Kind::ThreadLeak, tr("Threads"), tr(" left"), tr("How many threads one request may leave running."));
    m_threads.limit->setRange(0, maxThreads);
    m_latency.limit->setValue(500);
    m_heap.limit->setValue(16 * 1024);
    setPolicy({});
}

Policy BudgetForm::policy() const
{
    Policy policy = m_given;
    if (m_edited.contains(Kind::Latency))
        policy.latencyMs = m_latency.read(policy);
    if (m_edited.contains(Kind::Heap))
        policy.heapKb = m_heap.read(policy);
    if (m_edited.contains(Kind::ThreadLeak))
        policy.threads = m_threads.read(policy);
    return policy;
}

void BudgetForm::setPolicy(const Policy& policy)
{
    m_latency.write(policy, policy.latencyMs);
    m_heap.write(policy, policy.heapKb);
    m_threads.write(policy, policy.threads.value_or(0));
    m_given = policy;
    m_edited.clear();
}

BudgetForm::Row BudgetForm::addRow(Kind kind, const QString& name, const QString& unit, const QString& explanation)
{
    const Row row{kind, new QSpinBox, new QComboBox};
    row.limit->setAccessibleName(name);
    row.limit->setRange(1, maxBudget);
    row.limit->setSuffix(unit);
    row.limit->setAlignment(Qt::AlignRight);
    row.limit->setStepType(QSpinBox::AdaptiveDecimalStepType);
    row.limit->setToolTip(plainToolTip(explanation));
    row.mode->setAccessibleName(tr("%1 mode").arg(name));
    row.mode->addItems({tr("Soft"), tr("Hard"), tr("Off")}); // in the order of Policy::Mode
    row.mode->setToolTip(tr("Soft records a breach and goes on.\nHard stops at the first.\nOff is not evaluated."));

    auto* grid = static_cast<QGridLayout*>(layout());
    const int line = grid->count() / 3;
    grid->addWidget(makeFieldLabel(name), line, 0);
    grid->addWidget(row.limit, line, 1);
    grid->addWidget(row.mode, line, 2);
    const auto edited = [this, row] {
        row.limit->setEnabled(row.mode->currentIndex() != static_cast<int>(Policy::Mode::Off));
        m_edited.insert(row.kind);
        emit changed();
    };
    connect(row.limit, &QSpinBox::valueChanged, this, edited);
    connect(row.mode, &QComboBox::currentIndexChanged, this, edited);
    return row;
}

std::optional<int> BudgetForm::Row::read(Policy& policy) const
{
    const auto chosen = static_cast<Policy::Mode>(mode->currentIndex());
    policy.modes[kind] = chosen;
    return chosen == Policy::Mode::Off ? std::nullopt : std::optional(limit->value());
}

void BudgetForm::Row::write(const Policy& policy, std::optional<double> budget) const
{
    if (budget)
        limit->setValue(qRound(std::clamp<double>(*budget, 0, maxBudget)));
    mode->setCurrentIndex(static_cast<int>(budget ? policy.modeOf(kind) : Policy::Mode::Off));
}

} // namespace basquin::ui
