#pragma once

#include "model/Finding.h"
#include "store/Baseline.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLineEdit;

namespace basquin::ui {

// A finding's state and note. A note is reported soon after it is typed, and at once when the user moves on.
class ReviewBar : public QWidget {
    Q_OBJECT

public:
    ReviewBar();

    // `review` is null until the finding has been reviewed.
    void display(const Finding& finding, const Review* review);
    void setState(Review::State state);

signals:
    void reviewChanged(const std::string& id, const basquin::Review& review);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void report();
    void reportTypedNote();

    std::string m_id;
    Review m_review;
    QTimer m_typing;
    QComboBox* m_state;
    QLineEdit* m_note;
};

} // namespace basquin::ui
