#pragma once

#include <QPlainTextEdit>

namespace basquin::ui {

// A form's field of several lines. It is a class so that the theme can colour it as a field, unlike editors and logs.
class LinesField : public QPlainTextEdit {
    Q_OBJECT
};

} // namespace basquin::ui
