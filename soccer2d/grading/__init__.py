"""From a learning platform's download to its gradebook."""
