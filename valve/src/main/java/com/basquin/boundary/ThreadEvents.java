package com.basquin.boundary;

/** What the native agent calls, on the thread that it concerns. */
final class ThreadEvents {
    private ThreadEvents() { }

    static void threadStarted() {
        Work work = Work.find(Thread.currentThread());
        if (work != null) {
            work.beginTask();
        }
    }

    static void monitorEntered(Object monitor, long waitedNs) {
        Work work = Work.current();
        Activity activity = work.activity();
        String type = monitor.getClass().getName();
        if (activity != null && !work.isInQueryOrPool() && !type.startsWith("com.basquin.")) {
            String what = "the monitor of " + (monitor instanceof Class<?> locked ? locked.getName() : type);
            activity.record(work, Activity.Type.WAIT, what, System.nanoTime() - waitedNs, waitedNs, 0);
        }
    }
}
