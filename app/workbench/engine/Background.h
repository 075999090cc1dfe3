#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace basquin::ui {

// One job at a time on a thread of its own. Destroying it waits for the job, and drops what the job had queued.
class Background : public QObject {
public:
    using Continuation = std::function<void()>;

    Background();
    ~Background() override;

    bool isBusy() const { return m_thread != nullptr; }
    // What the job returns is called on this object's thread, after all that it posted and once it is no longer busy.
    void run(std::function<Continuation()> job);
    // For the job to call.
    void post(Continuation continuation);

private:
    std::unique_ptr<QThread> m_thread;
};

} // namespace basquin::ui
