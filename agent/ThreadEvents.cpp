// Whose work each thread does, and the events that are charged to it: sampled allocations and waits for monitors.
#include "Agent.h"

#include <atomic>
#include <chrono>
#include <cmath>
#include <utility>

namespace basquin::agent {
namespace {

constexpr jint noGroup = 0;
constexpr jint siteGroup = -1;
constexpr jint growingSiteGroup = -2;

struct Label {
    jint group = noGroup;
    jint request = 0;
};

thread_local Label ownLabel;
thread_local bool timesMonitors = false;
thread_local std::chrono::steady_clock::time_point blockedSince;
// A virtual thread moves among carriers, so its label is that of every thread without one.
std::atomic<Label> sharedLabel;
std::atomic<jint> intervalBytes = 0;

std::atomic<jclass> listener = nullptr;
jmethodID threadStarted = nullptr;
jmethodID monitorEntered = nullptr;

// No failure of ours may reach the application.
template <typename... Arguments>
void tell(JNIEnv* jni, jmethodID method, Arguments... arguments)
{
    jni->CallStaticVoidMethod(listener, method, arguments...);
    if (jni->ExceptionCheck())
        jni->ExceptionClear();
}

} // namespace

void JNICALL onSampledAllocation(jvmtiEnv*, JNIEnv* jni, jthread, jobject object, jclass type, jlong sizeBytes)
{
    const Label label = ownLabel.group != noGroup ? ownLabel : sharedLabel.load();
    if (label.group == noGroup || (label.group == growingSiteGroup && !isGrowing(jni, type)))
        return;
    // Sampling is a Poisson process over bytes, so a sample stands for its size over its chance of being taken.
    const auto size = static_cast<double>(sizeBytes);
    const double bytes = size / -std::expm1(-size / intervalBytes);
    if (label.group == siteGroup || label.group == growingSiteGroup)
        recordSite(jni, object, bytes);
    else
        recordSurvivor(jni, object, bytes, label.group, label.request);
}

void JNICALL onMonitorWait(jvmtiEnv*, JNIEnv*, jthread, jobject)
{
    if (timesMonitors)
        blockedSince = std::chrono::steady_clock::now();
}

void JNICALL onMonitorEntered(jvmtiEnv*, JNIEnv* jni, jthread, jobject monitor)
{
    const auto since = std::exchange(blockedSince, {});
    if (!timesMonitors || since == decltype(since)() || jni->ExceptionCheck())
        return;
    timesMonitors = false; // the listener takes monitors too
    const std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - since;
    tell(jni, monitorEntered, monitor, static_cast<jlong>(waited.count()));
    timesMonitors = true;
}

void tellOfThreadStart(JNIEnv* jni)
{
    if (listener)
        tell(jni, threadStarted);
}

} // namespace basquin::agent

using namespace basquin::agent;

extern "C" {

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_listen(JNIEnv* jni, jclass, jclass type)
{
    threadStarted = jni->GetStaticMethodID(type, "threadStarted", "()V");
    monitorEntered = threadStarted ? jni->GetStaticMethodID(type, "monitorEntered", "(Ljava/lang/Object;J)V") : nullptr;
    if (monitorEntered)
        listener = static_cast<jclass>(jni->NewGlobalRef(type));
}

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_enableEvents(JNIEnv*, jclass, jboolean on)
{
    for (const jvmtiEvent event :
         {JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, JVMTI_EVENT_MONITOR_CONTENDED_ENTER, JVMTI_EVENT_MONITOR_CONTENDED_ENTERED})
        jvmti->SetEventNotificationMode(on ? JVMTI_ENABLE : JVMTI_DISABLE, event, nullptr);
}

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_label(JNIEnv*, jclass, jint group, jint request,
                                                                   jint interval, jboolean shared, jboolean monitors)
{
    if (interval > 0 && intervalBytes != interval)
        jvmti->SetHeapSamplingInterval(intervalBytes = interval);
    if (shared) {
        sharedLabel = {group, request};
        return;
    }
    ownLabel = {group, request};
    timesMonitors = monitors && listener;
}
}
