#include "widgets/Banner.h"

#include <QAbstractTextDocumentLayout>
#include <QVBoxLayout>

namespace basquin::ui {

Banner::Banner()
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(m_text);
    connect(m_text->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) {
                m_text->setFixedHeight(std::min(qCeil(size.height()), 7 * fontMetrics().height()));
            });
    hide();
}

void Banner::setNotices(const QList<Paragraph>& notices)
{
    setVisible(!notices.isEmpty());
    m_text->setParagraphs(notices);
    if (!notices.isEmpty())
        setTone(notices.first().tone);
}

} // namespace basquin::ui
