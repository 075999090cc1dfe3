#pragma once

#include <jvmti.h>

namespace basquin::agent {

// Set once, before any event or native method can run.
extern jvmtiEnv* jvmti;

void JNICALL onThreadStart(jvmtiEnv*, JNIEnv* jni, jthread thread);
void JNICALL onThreadEnd(jvmtiEnv*, JNIEnv* jni, jthread thread);
void seedThreads(JNIEnv* jni);

void JNICALL onSampledAllocation(jvmtiEnv*, JNIEnv*, jthread, jobject, jclass, jlong sizeBytes);

constexpr jint samplingIntervalBytes = 16 * 1024;

} // namespace basquin::agent
