# The dashboard, at http://basquin-dashboard:7070. Put in your image for "basquin:latest".
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: basquin-dashboard
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: basquin-dashboard
spec:
  strategy: {type: Recreate} # one at a time may use the folder
  selector:
    matchLabels: {app: basquin-dashboard}
  template:
    metadata:
      labels: {app: basquin-dashboard}
    spec:
      automountServiceAccountToken: false
      securityContext: {fsGroup: 10001}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: basquin-dashboard}
      containers:
        - name: dashboard
          image: basquin:latest
          args: [dashboard, --bind, 0.0.0.0, --port, "7070", --data, /data]
          env:
            - name: BASQUIN_DASHBOARD_TOKEN
              valueFrom:
                secretKeyRef: {name: basquin, key: BASQUIN_DASHBOARD_TOKEN}
          readinessProbe:
            httpGet: {path: /, port: 7070}
          volumeMounts:
            - {name: data, mountPath: /data}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: basquin-dashboard
spec:
  selector: {app: basquin-dashboard}
  ports:
    - port: 7070
