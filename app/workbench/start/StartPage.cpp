#include "start/StartPage.h"

#include "widgets/AppIcon.h"
#include "widgets/Card.h"
#include "widgets/DroppedFile.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QAbstractButton>
#include <QAction>
#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QTreeWidget>

namespace basquin::ui {
namespace {

class WayButton : public QAbstractButton {
public:
    explicit WayButton(QAction* action)
    {
        setText(action->iconText());
        setAccessibleDescription(action->toolTip());
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        connect(this, &QAbstractButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, this, &QWidget::setEnabled);
    }

    QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance(accessibleDescription()) + 40, 2 * fontMetrics().height() + 28};
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click()
                                                                        : QAbstractButton::keyPressEvent(event);
    }
    void paintEvent(QPaintEvent*) override
    {
        const QColor accent = colourOf(isEnabled() ? Tone::Accent : Tone::Muted, palette());
        const bool lit =
            isEnabled() && (underMouse() || (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)));
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(lit ? accent : ruleColour(palette()));
        painter.setBrush(tintOf(accent, isDown() ? 0.16F : lit ? 0.07F : 0, palette()));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        const QRect inside = rect().adjusted(16, 10, -16, -10);
        painter.setPen(colourOf(Tone::Muted, palette()));
        painter.drawText(inside, Qt::AlignBottom, accessibleDescription());
        painter.setPen(accent);
        painter.setFont(scaledFont(1.15, QFont::Bold));
        painter.drawText(inside, Qt::AlignTop, text());
    }
};

QLayout* makeMasthead()
{
    auto* picture = new QLabel;
    picture->setPixmap(appIcon().pixmap(64));
    auto* name = new Label("Basquin Workbench");
    name->setFont(scaledFont(2.1, QFont::Bold));
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(name);
    words->addWidget(makeHint(QObject::tr("Finds the requests that make a Tomcat or Spring Boot application slow, "
                                          "hungry, leaky or stuck, and the writes that it "
                                          "silently refuses.")));
    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    row->addWidget(picture);
    row->addLayout(words, 1);
    return row;
}

} // namespace

StartPage::StartPage()
    : m_ways(new QVBoxLayout)
    , m_recent(new QTreeWidget)
    , m_noRecent(makeHint(tr("Projects, grammars and campaigns that you open will be listed here.")))
{
    setAcceptDrops(true);
    m_recent->setAccessibleName(tr("Recent"));
    m_recent->setColumnCount(2);
    m_recent->setHeaderHidden(true);
    m_recent->setRootIsDecorated(false);
    m_recent->setFrameShape(QFrame::NoFrame);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_noRecent->setAlignment(Qt::AlignCenter);
    m_noRecent->setMargin(24);
    Card* recent = makeCard(m_recent);
    recent->layout()->addWidget(m_noRecent);
    recent->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(m_recent, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { emit recentChosen(item->data(0, Qt::UserRole).toString()); });

    auto* middle = new QWidget;
    middle->setMaximumWidth(130 * fontMetrics().horizontalAdvance('0'));
    auto* grid = new QGridLayout(middle);
    grid->setHorizontalSpacing(28);
    grid->setVerticalSpacing(10);
    grid->addLayout(makeMasthead(), 0, 0, 1, 2);
    grid->setRowMinimumHeight(1, 20);
    grid->addWidget(makeHeading(tr("Begin")), 2, 0);
    grid->addWidget(makeHeading(tr("Recent")), 2, 1);
    grid->addLayout(m_ways, 3, 0);
    grid->addWidget(recent, 3, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    m_ways->setSpacing(10);

    auto* around = new QGridLayout(this);
    around->addWidget(middle, 1, 1);
    for (const auto& [index, across, down] : {std::tuple(0, 1, 2), std::tuple(1, 100, 0), std::tuple(2, 1, 3)}) {
        around->setColumnStretch(index, across);
        around->setRowStretch(index, down);
    }
}

void StartPage::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void StartPage::dropEvent(QDropEvent* event)
{
    emit fileDropped(droppedFile(*event));
}

void StartPage::addWay(QAction* action)
{
    m_ways->addWidget(new WayButton(action));
}

void StartPage::showRecent(const QStringList& paths)
{
    m_recent->clear();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        auto* item = new QTreeWidgetItem(m_recent, {file.fileName() + "  ", shortPath(file.path())});
        item->setData(0, Qt::UserRole, path);
        item->setFont(0, scaledFont(1, QFont::Bold));
        item->setSizeHint(1, {0, fontMetrics().height() + 14});
        item->setToolTip(1, plainToolTip(path));
    }
    m_recent->setVisible(!paths.isEmpty());
    m_noRecent->setVisible(paths.isEmpty());
}

} // namespace basquin::ui
