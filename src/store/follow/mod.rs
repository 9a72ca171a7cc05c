//! Following a campaign that another dashboard writes.

pub mod follower;
pub mod shared_view;
