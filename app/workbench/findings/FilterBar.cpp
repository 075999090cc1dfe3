#include "findings/FilterBar.h"

#include "results/Cells.h"
#include "widgets/Label.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace basquin::ui {
namespace {

constexpr int debounceMs = 300;
constexpr int failingChoice = 1;

template <typename Enum>
std::optional<Enum> choiceOf(const QComboBox& box)
{
    return box.currentData().isValid() ? std::optional(static_cast<Enum>(box.currentData().toInt())) : std::nullopt;
}

} // namespace

FilterBar::FilterBar()
    : m_search(new QLineEdit)
    , m_kind(new QComboBox)
    , m_state(new QComboBox)
    , m_reset(new QPushButton(tr("Reset Filters")))
    , m_count(new Label({}, Tone::Muted))
{
    m_search->setAccessibleName(tr("Search findings"));
    m_search->setPlaceholderText(tr("Search routes, messages, code and notes"));
    m_search->setClearButtonEnabled(true);
    m_kind->setAccessibleName(tr("Kind filter"));
    m_kind->setMaxVisibleItems(20);
    m_kind->addItem(tr("All kinds"));
    for (const Kind kind : allKinds())
        m_kind->addItem(oneLine(nameOf(kind)), static_cast<int>(kind));
    m_state->setAccessibleName(tr("State filter"));
    m_state->addItems({tr("All states"), tr("Failing the run")});
    for (const Review::State state : allStates)
        m_state->addItem(stateText(state), static_cast<int>(state));
    m_count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_count->setIndent(4);

    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_search, 3);
    row->addWidget(m_kind);
    row->addWidget(m_state);
    row->addWidget(m_reset);
    row->addWidget(m_count, 2);
    (new QHBoxLayout(m_chips))->addStretch();
    m_chips->layout()->setContentsMargins(0, 0, 0, 0);
    m_chips->layout()->setSpacing(6);
    m_chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_chips->hide();
    m_reset->setEnabled(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    layout->addLayout(row);
    layout->addWidget(m_chips);

    m_debounce.setSingleShot(true);
    m_debounce.callOnTimeout(this, &FilterBar::read);
    connect(m_search, &QLineEdit::textChanged, this, [this] { m_debounce.start(debounceMs); });
    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::read);
    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::searched);
    for (QComboBox* box : {m_kind, m_state})
        connect(box, &QComboBox::currentIndexChanged, this, &FilterBar::read);
    connect(m_reset, &QPushButton::clicked, this, &FilterBar::reset);
}

void FilterBar::addRule(const FindingFilter::Rule& rule)
{
    if (!m_filter.rules.contains(rule))
        m_filter.rules << rule;
    rebuildChips();
}

void FilterBar::reset()
{
    m_filter.rules.clear();
    m_search->clear();
    m_kind->setCurrentIndex(0);
    m_state->setCurrentIndex(0);
    rebuildChips();
}

void FilterBar::showCount(int shown, int all)
{
    const QString total = oneLine(counted(all, "fault"));
    m_count->setText(shown == all ? total : tr("%1 of %2").arg(numberText(shown), total));
}

void FilterBar::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void FilterBar::read()
{
    m_debounce.stop();
    m_filter.words = m_search->text().split(' ', Qt::SkipEmptyParts);
    m_filter.kind = choiceOf<Kind>(*m_kind);
    m_filter.state = choiceOf<Review::State>(*m_state);
    m_filter.onlyFailing = m_state->currentIndex() == failingChoice;
    m_reset->setEnabled(m_filter != FindingFilter());
    emit changed();
}

void FilterBar::rebuildChips()
{
    for (QPushButton* chip : m_chips->findChildren<QPushButton*>()) {
        chip->hide();
        chip->deleteLater(); // it may be the one that was clicked
    }
    auto* row = static_cast<QBoxLayout*>(m_chips->layout());
    for (const FindingFilter::Rule& rule : std::as_const(m_filter.rules)) {
        const QString value = oneLine(rule.value, 40).replace('&', "&&");
        auto* chip = new QPushButton((rule.excludes ? tr(" Not %1   ✕ ") : tr(" Only %1   ✕ ")).arg(value));
        chip->setToolTip(tr("Remove this filter"));
        row->insertWidget(row->count() - 1, chip);
        connect(chip, &QPushButton::clicked, this, [this, rule] {
            m_filter.rules.removeOne(rule);
            rebuildChips();
        });
    }
    m_chips->setHidden(m_filter.rules.isEmpty());
    read();
}

} // namespace basquin::ui
