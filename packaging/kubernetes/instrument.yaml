# A patch that instruments a Deployment without changing its image. Put in your container's name for "app", and your
# image for "basquin:latest". Then:
#   kubectl patch deployment shop --patch-file instrument.yaml
spec:
  template:
    spec:
      volumes:
        - name: basquin
          emptyDir: {}
      initContainers:
        - name: basquin
          image: basquin:latest
          command: [sh, -c, cp /usr/share/basquin/*.jar /usr/lib/basquin/libbasquinjvmti.so /basquin]
          volumeMounts:
            - {name: basquin, mountPath: /basquin}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      containers:
        - name: app
          env:
            # This replaces the variable, so add to it whatever it held.
            - name: JDK_JAVA_OPTIONS
              value: -javaagent:/basquin/basquin-agent.jar -XX:-OmitStackTraceInFastThrow
            - name: BASQUIN_TOKEN
              valueFrom:
                secretKeyRef: {name: basquin, key: BASQUIN_TOKEN}
          volumeMounts:
            - {name: basquin, mountPath: /basquin, readOnly: true}
