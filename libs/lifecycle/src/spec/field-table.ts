/**
 * The names and types of the fields of a Shoot's spec, as Gardener 1.150 has them. A field without a type is text.
 * `object` takes any keys, `scalar` is a number or text, and a type with a capital letter is another entry.
 */
export const SHOOT_SPEC_FIELDS: Record<string, string> = {
  ShootSpec: `addons:Addons cloudProfileName dns:DNS extensions:Extension[] hibernation:Hibernation
    kubernetes:Kubernetes networking:Networking maintenance:Maintenance monitoring:Monitoring
    provider:Provider purpose region secretBindingName seedName seedSelector:SeedSelector
    resources:NamedResourceReference[] tolerations:Toleration[] exposureClassName
    systemComponents:SystemComponents controlPlane:ControlPlane schedulerName
    cloudProfile:CloudProfileReference credentialsBindingName
    accessRestrictions:AccessRestrictionWithOptions[]`,
  Addons: 'kubernetesDashboard:KubernetesDashboard nginxIngress:NginxIngress',
  KubernetesDashboard: 'enabled:boolean authenticationMode',
  NginxIngress: 'enabled:boolean loadBalancerSourceRanges:string[] config:object externalTrafficPolicy',
  DNS: 'domain providers:DNSProvider[]',
  DNSProvider: `domains:DNSIncludeExclude primary:boolean secretName type zones:DNSIncludeExclude
    credentialsRef:object`,
  DNSIncludeExclude: 'include:string[] exclude:string[]',
  Extension: 'type providerConfig:object disabled:boolean',
  Hibernation: 'enabled:boolean schedules:HibernationSchedule[]',
  HibernationSchedule: 'start end location',
  Kubernetes: `clusterAutoscaler:ClusterAutoscaler kubeAPIServer:KubeAPIServerConfig
    kubeControllerManager:KubeControllerManagerConfig kubeScheduler:KubeSchedulerConfig
    kubeProxy:KubeProxyConfig kubelet:KubeletConfig version verticalPodAutoscaler:VerticalPodAutoscaler
    etcd:ETCD`,
  ClusterAutoscaler: `scaleDownDelayAfterAdd scaleDownDelayAfterDelete scaleDownDelayAfterFailure
    scaleDownUnneededTime scaleDownUtilizationThreshold:number scanInterval expander
    maxNodeProvisionTime maxGracefulTerminationSeconds:integer ignoreTaints:string[]
    newPodScaleUpDelay maxEmptyBulkDelete:integer ignoreDaemonsetsUtilization:boolean
    verbosity:integer startupTaints:string[] statusTaints:string[] maxScaleDownParallelism:integer
    maxDrainParallelism:integer initialNodeGroupBackoffDuration maxNodeGroupBackoffDuration
    nodeGroupBackoffResetTimeout emitPerNodeGroupMetrics:boolean maxBinpackingTime
    autoscaling:ControlPlaneAutoscaling`,
  ControlPlaneAutoscaling: 'minAllowed:object',
  KubeAPIServerConfig: `featureGates:object admissionPlugins:AdmissionPlugin[] apiAudiences:string[]
    auditConfig:AuditConfig runtimeConfig:object serviceAccountConfig:ServiceAccountConfig
    watchCacheSizes:WatchCacheSizes requests:APIServerRequests
    enableAnonymousAuthentication:boolean eventTTL logging:APIServerLogging
    defaultNotReadyTolerationSeconds:integer defaultUnreachableTolerationSeconds:integer
    encryptionConfig:EncryptionConfig structuredAuthentication:StructuredAuthentication
    structuredAuthorization:StructuredAuthorization autoscaling:ControlPlaneAutoscaling
    tlsMinVersion`,
  AdmissionPlugin: 'name config:object disabled:boolean kubeconfigSecretName',
  AuditConfig: 'auditPolicy:AuditPolicy',
  AuditPolicy: 'configMapRef:object',
  ServiceAccountConfig: 'issuer extendTokenExpiration:boolean maxTokenExpiration acceptedIssuers:string[]',
  WatchCacheSizes: 'default:integer resources:ResourceWatchCacheSize[]',
  ResourceWatchCacheSize: 'apiGroup resource size:integer',
  APIServerRequests: 'maxNonMutatingInflight:integer maxMutatingInflight:integer',
  APIServerLogging: 'verbosity:integer httpAccessVerbosity:integer',
  EncryptionConfig: 'resources:string[] provider:EncryptionProvider',
  EncryptionProvider: 'type',
  StructuredAuthentication: 'configMapName',
  StructuredAuthorization: 'configMapName kubeconfigs:AuthorizerKubeconfigReference[]',
  AuthorizerKubeconfigReference: 'authorizerName secretName',
  KubeControllerManagerConfig: `featureGates:object horizontalPodAutoscaler:HorizontalPodAutoscalerConfig
    nodeCIDRMaskSize:integer podEvictionTimeout nodeMonitorGracePeriod
    nodeCIDRMaskSizeIPv6:integer`,
  HorizontalPodAutoscalerConfig: `cpuInitializationPeriod downscaleStabilization initialReadinessDelay syncPeriod
    tolerance:number`,
  KubeSchedulerConfig: 'featureGates:object kubeMaxPDVols profile',
  KubeProxyConfig: 'featureGates:object mode enabled:boolean',
  KubeletConfig: `featureGates:object cpuCFSQuota:boolean cpuManagerPolicy evictionHard:KubeletConfigEviction
    evictionMaxPodGracePeriod:integer evictionMinimumReclaim:KubeletConfigEvictionMinimumReclaim
    evictionPressureTransitionPeriod evictionSoft:KubeletConfigEviction
    evictionSoftGracePeriod:KubeletConfigEvictionSoftGracePeriod maxPods:integer podPidsLimit:integer
    failSwapOn:boolean kubeReserved:KubeletConfigReserved imageGCHighThresholdPercent:integer
    imageGCLowThresholdPercent:integer serializeImagePulls:boolean registryPullQPS:integer
    registryBurst:integer seccompDefault:boolean containerLogMaxSize:scalar
    containerLogMaxFiles:integer protectKernelDefaults:boolean streamingConnectionIdleTimeout
    memorySwap:MemorySwapConfiguration maxParallelImagePulls:integer imageMinimumGCAge
    imageMaximumGCAge singleProcessOOMKill:boolean imagePullCredentialsVerificationPolicy
    preloadedImagesVerificationAllowlist:string[]`,
  KubeletConfigEviction: 'memoryAvailable imageFSAvailable imageFSInodesFree nodeFSAvailable nodeFSInodesFree',
  KubeletConfigEvictionMinimumReclaim: `memoryAvailable:scalar imageFSAvailable:scalar imageFSInodesFree:scalar
    nodeFSAvailable:scalar nodeFSInodesFree:scalar`,
  KubeletConfigEvictionSoftGracePeriod: `memoryAvailable imageFSAvailable imageFSInodesFree nodeFSAvailable
    nodeFSInodesFree`,
  KubeletConfigReserved: 'cpu:scalar memory:scalar ephemeralStorage:scalar pid:scalar',
  MemorySwapConfiguration: 'swapBehavior',
  VerticalPodAutoscaler: `enabled:boolean evictAfterOOMThreshold evictionRateBurst:integer evictionRateLimit:number
    evictionTolerance:number recommendationMarginFraction:number updaterInterval
    recommenderInterval targetCPUPercentile:number recommendationLowerBoundCPUPercentile:number
    recommendationUpperBoundCPUPercentile:number targetMemoryPercentile:number
    recommendationLowerBoundMemoryPercentile:number
    recommendationUpperBoundMemoryPercentile:number cpuHistogramDecayHalfLife
    memoryHistogramDecayHalfLife memoryAggregationInterval
    memoryAggregationIntervalCount:integer featureGates:object maxAllowed:object
    recommenderUpdateWorkerCount:integer`,
  ETCD: 'main:ETCDConfig events:ETCDConfig',
  ETCDConfig: 'autoscaling:ControlPlaneAutoscaling',
  Networking: 'type providerConfig:object pods nodes services ipFamilies:string[]',
  Maintenance: `autoUpdate:MaintenanceAutoUpdate timeWindow:MaintenanceTimeWindow confineSpecUpdateRollout:boolean
    autoRotation:MaintenanceAutoRotation`,
  MaintenanceAutoUpdate: 'kubernetesVersion:boolean machineImageVersion:boolean',
  MaintenanceTimeWindow: 'begin end',
  MaintenanceAutoRotation: 'credentials:MaintenanceCredentialsAutoRotation',
  MaintenanceCredentialsAutoRotation: `observability:MaintenanceRotationConfig sshKeypair:MaintenanceRotationConfig
    etcdEncryptionKey:MaintenanceRotationConfig`,
  MaintenanceRotationConfig: 'rotationPeriod',
  Monitoring: 'alerting:Alerting',
  Alerting: 'emailReceivers:string[]',
  Provider: `type controlPlaneConfig:object infrastructureConfig:object workers:Worker[]
    workersSettings:WorkersSettings`,
  Worker: `annotations:object caBundle cri:CRI kubernetes:WorkerKubernetes labels:object name machine:Machine
    maximum:integer minimum:integer maxSurge:scalar maxUnavailable:scalar providerConfig:object
    taints:object[] volume:Volume dataVolumes:DataVolume[] kubeletDataVolumeName zones:string[]
    systemComponents:WorkerSystemComponents machineControllerManager:MachineControllerManagerSettings
    sysctls:object clusterAutoscaler:ClusterAutoscalerOptions priority:integer updateStrategy
    controlPlane:WorkerControlPlane`,
  CRI: 'name containerRuntimes:ContainerRuntime[]',
  ContainerRuntime: 'type providerConfig:object',
  WorkerKubernetes: 'kubelet:KubeletConfig version',
  Machine: 'type image:ShootMachineImage architecture',
  ShootMachineImage: 'name providerConfig:object version',
  Volume: 'name type size encrypted:boolean',
  DataVolume: 'name type size encrypted:boolean',
  WorkerSystemComponents: 'allow:boolean',
  MachineControllerManagerSettings: `machineDrainTimeout machineHealthTimeout machineCreationTimeout
    maxEvictRetries:integer nodeConditions:string[] inPlaceUpdateTimeout
    disableHealthTimeout:boolean machinePreserveTimeout
    autoPreserveFailedMachineMax:integer`,
  ClusterAutoscalerOptions: `scaleDownUtilizationThreshold:number scaleDownGpuUtilizationThreshold:number
    scaleDownUnneededTime scaleDownUnreadyTime maxNodeProvisionTime`,
  WorkerControlPlane: 'backup:Backup exposure:Exposure',
  Backup: 'provider providerConfig:object region credentialsRef:object',
  Exposure: 'extension:ExtensionExposure dns:DNSExposure',
  ExtensionExposure: 'type providerConfig:object',
  DNSExposure: '',
  WorkersSettings: 'sshAccess:SSHAccess',
  SSHAccess: 'enabled:boolean',
  SeedSelector: 'matchLabels:object matchExpressions:object[] providerTypes:string[]',
  NamedResourceReference: 'name resourceRef:object',
  Toleration: 'key value',
  SystemComponents: 'coreDNS:CoreDNS nodeLocalDNS:NodeLocalDNS',
  CoreDNS: 'autoscaling:CoreDNSAutoscaling rewriting:CoreDNSRewriting',
  CoreDNSAutoscaling: 'mode',
  CoreDNSRewriting: 'commonSuffixes:string[]',
  NodeLocalDNS: `enabled:boolean forceTCPToClusterDNS:boolean forceTCPToUpstreamDNS:boolean
    disableForwardToUpstreamDNS:boolean`,
  ControlPlane: 'highAvailability:HighAvailability zones:string[]',
  HighAvailability: 'failureTolerance:FailureTolerance',
  FailureTolerance: 'type',
  CloudProfileReference: 'kind name',
  AccessRestrictionWithOptions: 'name options:object',
};
