using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    float Reset(params float[] all) { vy = 0f; return all[0] - all[1]; }

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = 10f; }
        vy = Reset(vy, 20f * Time.deltaTime);
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
