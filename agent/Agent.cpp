// Entry points: -agentpath at start-up, or System.load in a JVM that is already running.
#include "Agent.h"

#include <initializer_list>

namespace basquin::agent {

jvmtiEnv* jvmti = nullptr;

namespace {

bool samplesAllocations = false;

void JNICALL onVmInit(jvmtiEnv*, JNIEnv* jni, jthread)
{
    seedThreads(jni);
}

bool start(JavaVM* vm)
{
    if (vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_11) != JNI_OK)
        return false;

    jvmtiCapabilities required{};
    required.can_get_line_numbers = 1;
    required.can_get_source_file_name = 1;
    required.can_retransform_classes = 1;
    required.can_get_constant_pool = 1;
    required.can_generate_monitor_events = 1;
    if (jvmti->AddCapabilities(&required) != JVMTI_ERROR_NONE)
        return false;

    // One agent per JVM may sample allocations, and a profiler may have been first.
    jvmtiCapabilities sampling{};
    sampling.can_generate_sampled_object_alloc_events = 1;
    samplesAllocations = jvmti->AddCapabilities(&sampling) == JVMTI_ERROR_NONE;
    if (samplesAllocations) // set early: a thread draws its next sampling point when it starts
        jvmti->SetHeapSamplingInterval(16 * 1024);

    jvmtiEventCallbacks callbacks{};
    callbacks.VMInit = onVmInit;
    callbacks.ThreadStart = onThreadStart;
    callbacks.ThreadEnd = onThreadEnd;
    callbacks.SampledObjectAlloc = onSampledAllocation;
    callbacks.ClassFileLoadHook = onClassFile;
    callbacks.MonitorContendedEnter = onMonitorWait;
    callbacks.MonitorContendedEntered = onMonitorEntered;
    jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
    for (const jvmtiEvent event : {JVMTI_EVENT_VM_INIT, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_THREAD_END})
        jvmti->SetEventNotificationMode(JVMTI_ENABLE, event, nullptr);
    return true;
}

} // namespace

jvmtiEnv* newTagger(JNIEnv* jni)
{
    JavaVM* vm = nullptr;
    jvmtiEnv* tagger = nullptr;
    if (jni->GetJavaVM(&vm) != JNI_OK || vm->GetEnv(reinterpret_cast<void**>(&tagger), JVMTI_VERSION_11) != JNI_OK)
        return nullptr;
    jvmtiCapabilities tagging{};
    tagging.can_tag_objects = 1;
    if (tagger->AddCapabilities(&tagging) == JVMTI_ERROR_NONE)
        return tagger;
    tagger->DisposeEnvironment();
    return nullptr;
}

} // namespace basquin::agent

using namespace basquin::agent;

extern "C" {

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char*, void*)
{
    // The application starts even if we cannot; the valve then reports that it has no native agent.
    if (!jvmti && !start(vm))
        jvmti = nullptr;
    return JNI_OK;
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void*)
{
    JNIEnv* jni = nullptr;
    if (!jvmti && vm->GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_10) == JNI_OK) {
        if (start(vm))
            seedThreads(jni);
        else
            jvmti = nullptr;
    }
    return JNI_VERSION_10;
}

JNIEXPORT jboolean JNICALL Java_com_basquin_boundary_NativeAgent_running(JNIEnv*, jclass)
{
    return jvmti ? JNI_TRUE : JNI_FALSE;
}

JNIEXPORT jboolean JNICALL Java_com_basquin_boundary_NativeAgent_samplesAllocations(JNIEnv*, jclass)
{
    return samplesAllocations ? JNI_TRUE : JNI_FALSE;
}
}
