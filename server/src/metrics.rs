//! The counters and gauges that Prometheus reads. They belong to the process, not to one server.

use std::sync::LazyLock;

use prometheus::{
    Gauge, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry, TextEncoder,
    core::{Collector, Metric},
    proto::Bucket,
};

/// In seconds. For comparison, one tick is 16.7 ms.
const LATENESS_BUCKETS: [f64; 7] = [0.002, 0.004, 0.008, LATE, 0.05, 0.25, 1.0];
const LATE: f64 = 0.016;

pub(crate) static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics::new().expect("the names are valid"));

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) connections: IntGauge,
    pub(crate) sockets: IntGauge,
    pub(crate) rooms: IntGauge,
    pub(crate) matches: IntGauge,
    pub(crate) load: Gauge,
    pub(crate) shedding: IntGauge,
    pub(crate) results_waiting: IntGauge,
    pub(crate) results_set_aside: IntGauge,
    pub(crate) results_stored: IntCounter,
    pub(crate) store_failures: IntCounter,
    pub(crate) desyncs: IntCounter,
    pub(crate) room_faults: IntCounter,
    pub(crate) cluster_nodes: IntGauge,
    pub(crate) lease_held: IntGauge,
    pub(crate) relayed_sockets: IntGauge,
    pub(crate) rooms_taken_over: IntCounter,
    pub(crate) evictions: IntCounter,
    pub(crate) webhook_deliveries: IntCounter,
    pub(crate) webhook_failures: IntCounter,
    pub(crate) webhook_dropped: IntCounter,
    pub(crate) webhook_lag: IntGauge,
    pub(crate) lateness: Histogram,
    pub(crate) requests: IntCounterVec,
    refusals: IntCounterVec,
}

impl Metrics {
    fn new() -> prometheus::Result<Self> {
        let registry = Registry::new_custom(Some("seedcade".into()), None)?;
        let gauge = |name: &str, help: &str| add(&registry, IntGauge::new(name, help)?);
        let counter = |name: &str, help: &str| add(&registry, IntCounter::new(name, help)?);
        let counters = |name: &str, help: &str, labels: &[&str]| {
            add(&registry, IntCounterVec::new(Opts::new(name, help), labels)?)
        };
        let lateness =
            HistogramOpts::new("room_lateness_seconds", "How long after its deadline a room acted");
        Ok(Self {
            connections: gauge("connections", "Open TCP connections")?,
            sockets: gauge("websockets", "Open WebSockets")?,
            rooms: gauge("rooms", "Live rooms")?,
            matches: gauge("matches", "Rooms that are in a match")?,
            load: add(
                &registry,
                Gauge::new("room_load", "The share of the time that the rooms' threads work")?,
            )?,
            shedding: gauge("shedding", "The most steps that a thread has taken against overload, of 3")?,
            results_waiting: gauge("results_waiting", "Results that are in line for the database")?,
            results_set_aside: gauge(
                "results_set_aside",
                "Results that are kept, but were too slow, refused or unreadable",
            )?,
            results_stored: counter("results_stored_total", "Results put in the database")?,
            store_failures: counter("store_failures_total", "Failed tries to store results or rooms")?,
            desyncs: counter("desyncs_total", "Clients whose copy of a match went wrong, which is a bug")?,
            room_faults: counter("room_faults_total", "Rooms ended by a panic, which is a bug")?,
            cluster_nodes: gauge("cluster_nodes", "Nodes that hold a lease, as this one last saw")?,
            lease_held: gauge("lease_held", "1 while this node holds its lease")?,
            relayed_sockets: gauge("relayed_websockets", "WebSockets that are relayed to another node")?,
            rooms_taken_over: counter("rooms_taken_over_total", "Rooms claimed from other nodes")?,
            evictions: counter("evictions_total", "Times that this node found itself evicted")?,
            webhook_deliveries: counter("webhook_deliveries_total", "Posts that the webhook accepted")?,
            webhook_failures: counter("webhook_failures_total", "Posts that failed, and are tried again")?,
            webhook_dropped: counter("webhook_dropped_total", "Events that expired, or that a chat refused")?,
            webhook_lag: gauge("webhook_lag_seconds", "The age of the next event at its latest try, or 0")?,
            lateness: add(&registry, Histogram::with_opts(lateness.buckets(LATENESS_BUCKETS.into()))?)?,
            requests: counters("http_requests_total", "Answered HTTP requests", &["route", "status"])?,
            refusals: counters("refusals_total", "Refusals, by the limit that was reached", &["limit"])?,
            registry,
        })
    }

    /// Counts a refusal. `limit` is the name of the flag that sets the limit.
    pub(crate) fn refused(&self, limit: &'static str) {
        self.refusals.with_label_values(&[limit]).inc();
    }

    /// How often rooms have acted, and how often that was more than about a tick late.
    pub(crate) fn wakes(&self) -> (u64, u64) {
        let metric = self.lateness.metric();
        let histogram = metric.get_histogram();
        let buckets = histogram.get_bucket().iter();
        let in_time = buckets.take_while(|bucket| bucket.upper_bound() <= LATE).last();
        let all = histogram.get_sample_count();
        (all, all - in_time.map_or(0, Bucket::cumulative_count))
    }

    /// All the metrics, in Prometheus's text format.
    pub(crate) fn encode(&self) -> String {
        TextEncoder::new().encode_to_string(&self.registry.gather()).unwrap_or_default()
    }
}

fn add<C: Collector + Clone + 'static>(registry: &Registry, metric: C) -> prometheus::Result<C> {
    registry.register(Box::new(metric.clone())).map(|()| metric)
}
