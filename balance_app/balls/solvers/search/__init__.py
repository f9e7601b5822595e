"""The search for a shortest plan, shared by every puzzle that has no formula."""
