#pragma once

#include <QObject>

#include <functional>
#include <memory>

class QThread;

namespace basquin::ui {

// One job at a time on a thread of its own, always the same, so a job may leave a process for the next. Destroying it
// waits for the job, and drops what the job had queued.
class Background : public QObject {
public:
    using Continuation = std::function<void()>;

    Background();
    ~Background() override;

    bool isBusy() const { return m_busy; }
    // What the job returns is called on this object's thread, after all that it posted and once it is no longer busy.
    void run(std::function<Continuation()> job);
    // Returns once the running job and then this one have ended.
    void runAndWait(const std::function<void()>& job);
    // For the job to call.
    void post(Continuation continuation);

private:
    QObject* worker();

    std::unique_ptr<QThread> m_thread;
    std::unique_ptr<QObject> m_worker;
    bool m_busy = false;
};

} // namespace basquin::ui
