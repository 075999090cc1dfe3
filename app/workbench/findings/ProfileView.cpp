#include "findings/ProfileView.h"

#include "findings/FlameGraph.h"
#include "results/Cells.h"
#include "widgets/Label.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMetaMethod>
#include <QPushButton>
#include <QShortcut>

namespace basquin::ui {

ProfileView::ProfileView()
    : m_graph(new FlameGraph)
    , m_search(new QLineEdit)
    , m_back(new QPushButton(tr("Back")))
    , m_reading(new Label({}, Tone::Muted))
{
    m_search->setAccessibleName(tr("Search the flame graph"));
    m_search->setPlaceholderText(tr("Search methods"));
    m_search->setClearButtonEnabled(true);
    m_back->setToolTip(tr("Return to the last zoom. Escape resets it."));
    m_reading->setAccessibleName(tr("Flame graph reading"));
    m_reading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* tools = new QHBoxLayout;
    tools->addWidget(m_back);
    tools->addWidget(m_search, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 2);
    layout->setSpacing(5);
    layout->addLayout(tools);
    layout->addWidget(m_graph, 1);
    layout->addWidget(m_reading);

    const auto reset = [this] {
        m_search->clear();
        m_graph->resetZoom();
    };
    new QShortcut(Qt::Key_Escape, this, this, reset, Qt::WidgetWithChildrenShortcut);
    connect(m_back, &QPushButton::clicked, m_graph, &FlameGraph::back);
    connect(m_search, &QLineEdit::textChanged, m_graph, &FlameGraph::setSearch);
    connect(m_graph, &FlameGraph::changed, this, &ProfileView::readOut);
    connect(m_graph, &FlameGraph::frameChosen, this, &ProfileView::frameChosen);
}

void ProfileView::display(const std::vector<WeightedStack>& profile, Unit unit)
{
    m_unit = unit;
    m_graph->setFlames(flamesOf(profile));
    readOut();
}

void ProfileView::readOut()
{
    const int64_t all = m_graph->flames().empty() ? 0 : m_graph->flames().front().weight;
    const auto amount = [&](int64_t weight) { return oneLine(amountText(static_cast<double>(weight), m_unit)); };
    const auto part = [&](int64_t weight) { return tr("%1 (%2)").arg(amount(weight), shareText(weight, all)); };
    if (const Flame* flame = m_graph->pointedAt())
        m_reading->setText(tr("%1 in %2").arg(part(flame->weight), flame->method));
    else if (!m_search->text().isEmpty())
        m_reading->setText(tr("Matches: %1").arg(part(weightMatching(m_graph->flames(), m_search->text()))));
    else
        m_reading->setText((isSignalConnected(QMetaMethod::fromSignal(&ProfileView::frameChosen))
                                ? tr("%1 sampled. Click a method to zoom, or right-click for its source.")
                                : tr("%1 sampled. The application’s own methods are coloured; click one to zoom."))
                               .arg(amount(all)));
    m_back->setEnabled(m_graph->isZoomed());
}

} // namespace basquin::ui
