#pragma once

#include "widgets/Theme.h"

#include <QPushButton>

namespace basquin::ui {

// The one filled button of a window: in the accent colour, or outlined when it interrupts something.
class PrimaryButton : public QPushButton {
public:
    PrimaryButton();

    void setInterrupts(bool interrupts);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool m_interrupts = false;
};

} // namespace basquin::ui
