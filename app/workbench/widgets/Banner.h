#pragma once

#include "widgets/Card.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

// Notices, the gravest first. It takes the first one's tone, grows to a few lines, and hides when there are none.
class Banner : public Card {
public:
    Banner();

    void setNotices(const QList<Paragraph>& notices);

private:
    StyledText* m_text = new StyledText("Notices");
};

} // namespace basquin::ui
